"""`DeskService` is another name for `SavedWorkService`, kept for the programs that use it."""

from aum_core.services.saved_work import SavedWorkService as DeskService

__all__ = ["DeskService"]
