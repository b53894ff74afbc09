"""`Desk` is another name for `SavedWork`, kept for the programs that use it."""

from aum_core.domain.saved_work import SavedWork as Desk

__all__ = ["Desk"]
