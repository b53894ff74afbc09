"""The log's entries. The cost of reading a page does not grow with the log."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.disclosures import DisclosedItem, Disclosure, LogFilter, Outcome
from aum_core.domain.errors import NotFound
from aum_core.domain.origins import PreviewOrigin
from aum_core.domain.outbound import Outbound, Reason
from aum_core.domain.people import Ending
from aum_core.domain.replies import WriterReply
from aum_core.domain.tasks import Form, TaskType
from aum_core.domain.text import storable
from aum_core.vault import endings
from aum_core.vault.database import Database, Row, stamp
from aum_core.vault.log import search, text_deletion
from aum_core.vault.log.totals import TotalsStore


class LogStore:
    """Writes, reads and searches the log, which has one entry for each request."""

    def __init__(self, database: Database, totals: TotalsStore) -> None:
        self._database = database
        self._totals = totals

    def begin(self, outbound: Outbound, model_size: int) -> int:
        """Record a request as one that may have been sent, and return the entry's id."""
        to, time, person = outbound.destination, stamp(), outbound.addressee.person
        with self._database.transaction():
            entry: int = self._database.value(
                """INSERT INTO disclosures (time, destination, recipient, address, local, task,
                    digest, size, model_size, outcome, form, follows, masked, hiding,
                    person, audience, origin)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                    ?, (SELECT id FROM audiences WHERE name = ?), ?)
                RETURNING id""",
                (
                    *(time, to.name, to.recipient, to.address, to.local, outbound.task.value),
                    *(outbound.digest, outbound.size, model_size, Outcome.MAY_HAVE_BEEN_SENT.value),
                    *(outbound.form.value, outbound.earlier[-1].id if outbound.earlier else None),
                    *(bool(outbound.masks), outbound.hiding),
                    *(person and person.id, outbound.addressee.audience, outbound.origin.value),
                ),
            )
            self._keep_texts(entry, outbound)
            self._totals.count_details(outbound, time)
            for position, item in enumerate(outbound.items):
                wording = self._totals.count(to.recipient, item, time)
                self._database.query(
                    "INSERT INTO disclosed_items VALUES (?, ?, ?, ?, ?)",
                    (entry, position, item.key, wording, item.reason is Reason.ALLOWED_ONCE),
                )
        return entry

    def finish(
        self,
        entry: int,
        outcome: Outcome,
        draft: str,
        note: str,
        replies: Sequence[WriterReply] = (),
    ) -> None:
        with self._database.transaction():
            self._database.query(
                "UPDATE disclosures SET outcome = ? WHERE id = ?", (outcome.value, entry)
            )
            self._database.query(
                "UPDATE disclosure_texts SET draft = ?, note = ? WHERE id = ?", (draft, note, entry)
            )
            for position, reply in enumerate(replies):
                # The entry's text may have been deleted while the writer was at work.
                self._database.query(
                    """INSERT INTO replies SELECT id, ?, ?, ?, ?, ? FROM disclosure_texts
                    WHERE id = ?""",
                    (position, reply.whole, reply.draft, reply.subject, reply.note, entry),
                )
            if outcome is Outcome.NOT_SENT:
                self._totals.uncount(entry)

    def take_draft(self, entry: int, reply: WriterReply) -> None:
        self._database.query(
            "UPDATE disclosure_texts SET draft = ?, note = ? WHERE id = ?",
            (reply.draft, reply.note, entry),
        )

    def delete_text(self, entry: int) -> int:
        return text_deletion.of_entry(self._database, entry)

    def delete_text_to(self, person: int) -> int:
        return text_deletion.to_person(self._database, person)

    def delete_text_before(self, time: datetime) -> int:
        return text_deletion.before(self._database, time)

    def get(self, entry: int) -> Disclosure:
        with self._database.transaction(write=False):
            rows = self._database.query(
                """SELECT time, destination, recipient, address, local, task, digest, size,
                    model_size, outcome, form, follows, masked, hiding,
                    person, (SELECT name FROM audiences WHERE id = audience), ending,
                    origin, (SELECT name FROM callers WHERE disclosure = id),
                    request, body, draft, note, material, e.text
                FROM disclosures LEFT JOIN disclosure_texts USING (id)
                LEFT JOIN edited_drafts AS e USING (id) WHERE id = ?""",
                (entry,),
            )
            items = self._database.query(
                """SELECT i.key, ifnull(text, ''), ifnull(request, ''), allowed_once
                FROM disclosed_items AS i LEFT JOIN wordings ON wordings.id = wording
                WHERE disclosure = ? ORDER BY position""",
                (entry,),
            )
            details = self._database.query(
                """SELECT hidden, kind, text, placeholder FROM disclosed_details
                WHERE disclosure = ? ORDER BY position""",
                (entry,),
            )
            replies = self._database.query(
                """SELECT whole, draft, subject, note FROM replies WHERE disclosure = ?
                ORDER BY position""",
                (entry,),
            )
        if not rows:
            raise NotFound(f"There is no log entry {entry}.")
        time, name, recipient, address, local, task, digest, size, whole, outcome = rows[0][:10]
        form, follows, masked, hiding, person, audience, ending, origin, caller = rows[0][10:19]
        request, body, draft, note, material, edited = (text or "" for text in rows[0][19:])
        return Disclosure(
            id=entry,
            time=datetime.fromisoformat(time),
            destination=name,
            recipient=recipient,
            address=address,
            local=bool(local),
            task=TaskType(task),
            digest=digest,
            size=size,
            model_size=whole,
            outcome=Outcome(outcome),
            items=tuple(
                DisclosedItem(key, text, ask, bool(once)) for key, text, ask, once in items
            ),
            request=request,
            body=body,
            draft=draft,
            note=note,
            form=Form(form),
            material=material,
            follows=follows,
            masked=bool(masked),
            edited=edited,
            hidden=_findings(details, hidden=True),
            in_clear=_findings(details, hidden=False),
            hiding=None if hiding is None else bool(hiding),
            person=person,
            audience=audience or "",
            ending=endings.loaded(ending),
            origin=origin and PreviewOrigin(origin),
            caller=caller or "",
            replies=tuple(WriterReply(*reply) for reply in replies),
        )

    def chain(self, entry: int) -> list[Disclosure]:
        """An entry, after those that it follows."""
        chain = [self.get(entry)]
        while chain[0].follows:
            chain.insert(0, self.get(chain[0].follows))
        return chain

    def with_drafts(self, most: int) -> list[int]:
        """Newest first. A copied prompt counts if its answer will need hidden details put back."""
        rows = self._database.query(
            """SELECT id FROM disclosure_texts JOIN disclosures USING (id)
            WHERE draft != '' OR id IN (SELECT id FROM edited_drafts) OR (masked AND outcome = ?)
            ORDER BY id DESC LIMIT ?""",
            (Outcome.COPIED.value, most),
        )
        return [entry for (entry,) in rows]

    def drafts(self) -> Iterator[tuple[str, Ending | None]]:
        """Read in batches, so that other work on the vault goes on in between."""
        last = 0
        while rows := self._database.query(
            "SELECT id, draft, ending FROM disclosure_texts WHERE id > ? ORDER BY id LIMIT 500",
            (last,),
        ):
            last = rows[-1][0]
            yield from ((draft, endings.loaded(ending)) for _, draft, ending in rows if draft)

    def ids(
        self, where: LogFilter, limit: int | None = None, before: int | None = None
    ) -> list[int]:
        """The matching entries, newest first."""
        conditions, parameters = ["1"], list[object]()
        for condition, value in (
            ("d.id < ?", before),
            ("destination = ?", storable(where.destination)),
            ("recipient = ?", where.recipient),
            ("task = ?", where.task and where.task.value),
            ("outcome = ?", where.outcome and where.outcome.value),
            ("time >= ?", where.since and stamp(where.since)),
            ("time < ?", where.until and stamp(where.until)),
            ("d.id IN (SELECT disclosure FROM disclosed_items WHERE key = ?)", where.item),
        ):
            if value:
                conditions.append(condition)
                parameters.append(value)
        if text := storable(where.search).strip():
            condition, values = search.holding(self._database, text)
            conditions.append(condition)
            parameters += values
        rows = self._database.query(
            f"""SELECT id FROM disclosures AS d WHERE {" AND ".join(conditions)}
            ORDER BY id DESC LIMIT ?""",
            (*parameters, -1 if limit is None else limit),
        )
        return [entry for (entry,) in rows]

    def destinations(self) -> list[str]:
        """Every name that the log holds, hopping along the index from one to the next."""
        names = [""]
        following = "SELECT min(destination) FROM disclosures WHERE destination > ?"
        while name := self._database.value(following, (names[-1],)):
            names.append(name)
        return names[1:]

    def assistant_names(self) -> list[str]:
        rows = self._database.query(
            """SELECT DISTINCT name FROM callers JOIN disclosures ON id = disclosure
            WHERE origin = ? ORDER BY name""",
            (PreviewOrigin.ASSISTANT.value,),
        )
        return [name for (name,) in rows]

    def _keep_texts(self, entry: int, outbound: Outbound) -> None:
        hidden = dict.fromkeys(outbound.masks + outbound.kept_hidden)
        details = [*hidden, *outbound.in_clear]
        earlier = [text for t in outbound.earlier for text in (t.request, t.material, t.latest)]
        self._database.query(
            """INSERT INTO disclosure_texts
                (id, request, draft, note, body, material, earlier, details, ending)
            VALUES (?, ?, '', '', ?, ?, ?, ?, ?)""",
            (
                *(entry, outbound.request, outbound.body, outbound.material),
                *("\n".join(earlier), "\n".join(detail.text for detail in details)),
                endings.dumped(outbound.ending),
            ),
        )
        if outbound.caller:
            self._database.query("INSERT INTO callers VALUES (?, ?)", (entry, outbound.caller))
        for position, detail in enumerate(details):
            self._database.query(
                "INSERT INTO disclosed_details VALUES (?, ?, ?, ?, ?, ?)",
                (
                    *(entry, position, position < len(hidden)),
                    *(detail.kind.value, detail.text, detail.placeholder),
                ),
            )


def _findings(rows: list[Row], *, hidden: bool) -> tuple[Finding, ...]:
    return tuple(
        Finding(FindingKind(kind), text, placeholder)
        for was_hidden, kind, text, placeholder in rows
        if was_hidden == hidden
    )
