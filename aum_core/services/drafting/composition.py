"""One piece of writing, from the first word of the request to the last edit of the draft."""

import threading
from collections.abc import Callable, Sequence

from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import AumError
from aum_core.domain.outbound import Approval, Brief, DraftUpdate, Novelty, Outbound
from aum_core.domain.saved_work import SavedWork
from aum_core.domain.work import Cancellation, ignore
from aum_core.services.drafting.draft import Draft
from aum_core.services.drafting.pending import PendingPreview, PreviewOrigin
from aum_core.services.drafting.request import Request
from aum_core.services.drafting.service import DraftingService


class Composition:
    """Keeps a request, its preview and its draft in step. Get one from `Session.compose`.

    Only `preview` and `send` take time. They may run on another thread while the user goes on
    typing; a preview that the user has overtaken is thrown away, so it can never be approved.
    """

    def __init__(self, drafting: DraftingService, origin: PreviewOrigin) -> None:
        self.origin = origin
        self.request = Request(self.withdraw_preview, origin)
        self.draft = Draft(self._draft_changed)
        self._drafting = drafting
        self._lock = threading.Lock()
        self._outdated = Cancellation()
        self._pending: PendingPreview | None = None
        self._erasures: int | None = None

    @property
    def brief(self) -> Brief | None:
        """What would be previewed now, or `None` while there is no writer or nothing to ask."""
        if (entry := self.draft.entry) and self.request.follow_up.strip():
            return self.request._follow_up_brief(entry.id, self.draft.text)
        return self.request._opening_brief()

    @property
    def pending(self) -> PendingPreview | None:
        """The preview of the request as it stands, once there is one."""
        return self._pending

    @property
    def answered(self) -> bool:
        """Whether there is a draft, and the user has typed no other request since.

        After copying a prompt there is none, until the website's answer is pasted in.
        """
        typed = self.request.text.strip()
        return bool(self.draft.text) and any(
            typed in ("", entry.request) for entry in self.draft.versions
        )

    def repeats(self, outbound: Outbound) -> bool:
        """Whether it asks again for a version of the draft, and tells its provider nothing new."""
        if self.request.follow_up or any(i.novelty is not Novelty.KNOWN for i in outbound.items):
            return False
        asked = (outbound.destination.recipient, outbound.request, outbound.material)
        return any(
            (entry.recipient, entry.request, entry.material) == asked
            and entry.outcome.succeeded
            and set(outbound.in_clear) <= set(entry.in_clear)
            for entry in self.draft.versions
        )

    def preview(self) -> PendingPreview | None:
        """Work out what would be sent.

        `None` if there is no brief, if it changed in the meantime, or while a writer is at work.
        """
        outdated, brief = self._outdated, self.brief
        if self._pending or brief is None or self.draft.writing:
            return self._pending
        try:
            preview = self._drafting.prepare(brief, outdated)
        except AumError:
            if outdated.requested:
                return None
            raise
        with self._lock:
            if not outdated.requested and self._pending is None:
                self._pending = self._drafting.pending.add(preview, self.origin)
            return self._pending

    def withdraw_preview(self) -> None:
        """Edits do this by themselves. Call it when the vault has changed under the preview."""
        with self._lock:
            self._outdated.cancel()
            self._outdated = Cancellation()
            if self._pending:
                self._drafting.pending.withdraw(self._pending.id)
            self._pending = None

    def approve(self, preview_id: int) -> Approval:
        """Call only when the user has seen this preview, and said yes. Then call `send`."""
        outbound = self._drafting.pending.take(preview_id, self.origin).preview.outbound
        approval = self._drafting.approve(outbound, outbound.digest)
        self.draft._begin(approval)
        self.request._approved()
        return approval

    def send(
        self,
        approval: Approval,
        on_update: Callable[[DraftUpdate], None] = ignore,
        cancellation: Cancellation | None = None,
        clipboard: Callable[[str], None] | None = None,
    ) -> Disclosure:
        """Like `DraftingService.send`, and what the writer answers becomes the next version."""

        def receive(update: DraftUpdate) -> None:
            self.draft._extend(approval, update)
            on_update(update)

        entry = None
        try:
            entry = self._drafting.send(approval, receive, cancellation, clipboard)
        finally:
            added = self.draft._end(approval, entry)
            self.withdraw_preview()
        if added and entry.outcome.succeeded:
            self.request.set_follow_up("")
        return entry

    def choose_draft(self, position: int) -> None:
        """Make another of `draft.replies` the current version. The user's edit of it would stay."""
        if entry := self.draft.entry:
            self.draft._take_choice(self._drafting.choose_draft(entry.id, position))

    def start_over(self) -> None:
        """Empty the request and the draft. The writer stays, and the person does not."""
        self.draft._reset()
        self.request.choose_nobody()
        self.request.set_language("")
        self.request.set_caller(None)
        self.request.write("")
        self.request.set_follow_up("")
        self.request.undo_choices()

    def reopen(self, turns: Sequence[Disclosure]) -> None:
        """Go on with a logged conversation, as `DisclosureService.conversation` returns it."""
        self.start_over()
        self.request.write(turns[0].request, turns[0].form, turns[0].material)
        self.draft._reset(turns)

    def resume(self, work: SavedWork, turns: Sequence[Disclosure] = ()) -> None:
        """Go on with saved work and its entry's conversation. Text typed meanwhile comes first."""
        self._erasures = work.erasures
        self.request.write(self.request.text or work.request, work.form, work.material)
        self.draft._reset(turns, work.draft)

    def saved_work(self) -> SavedWork:
        """What to keep so that `resume` can go on from here after a lock."""
        request, entry = self.request, self.draft.entry
        return SavedWork(
            request=request.text,
            draft=self.draft.text,
            material=request.material,
            form=request.form,
            entry=entry.id if entry else 0,
            erasures=self._erasures,
        )

    def _draft_changed(self) -> None:
        """Only a follow-up sends the draft along."""
        if self.request.follow_up:
            self.withdraw_preview()
