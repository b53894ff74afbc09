"""What the window and the command line say about the parts of a pasted message."""

from aum_app.phrases import tr
from aum_core.domain.material import LeftOut
from aum_core.domain.outbound import Preview

_PARTS = {
    LeftOut.HISTORY: tr("quoted history"),
    LeftOut.SIGNATURE: tr("signature"),
    LeftOut.DISCLAIMER: tr("disclaimer"),
}


def about(preview: Preview) -> str:
    """Empty if the pasted text is nothing but a message."""
    if not preview.trimmable:
        return ""
    words = (
        tr("Left out of the pasted message: {parts}.")
        if preview.left_out
        else tr("Included with the pasted message: {parts}.")
    )
    return words.format(parts=", ".join(_PARTS[part] for part in preview.trimmable))
