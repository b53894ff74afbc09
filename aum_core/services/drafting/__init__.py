"""From a request to a draft.

`DraftingService` prepares, approves and sends a single request. A `Composition` is a whole piece of
writing on top of it: the `Request` being edited, its pending preview, and the `Draft` in all its
versions. The Write page and the quick window are views of one each.
"""

from aum_core.services.drafting.composition import Composition
from aum_core.services.drafting.draft import Draft
from aum_core.services.drafting.pending import PendingPreview, PendingPreviews, PreviewOrigin
from aum_core.services.drafting.request import Request
from aum_core.services.drafting.service import DraftingService

__all__ = [
    "Composition",
    "Draft",
    "DraftingService",
    "PendingPreview",
    "PendingPreviews",
    "PreviewOrigin",
    "Request",
]
