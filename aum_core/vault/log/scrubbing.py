"""Erase a forgotten item from the log's entries, reading each of them once."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache, partial

from aum_core.domain.quotations import holds, spaced
from aum_core.language.markdown import without_marks
from aum_core.vault.copies import Original, Originals, erased, is_distinctive, tells_which
from aum_core.vault.database import Database
from aum_core.vault.log import indexes

_BATCH = 500
# Short messages are alike by chance: "sam. running late. ta" and "jo. running late. ta".
_LEAST_WORDS_TO_LIKEN = 8
_MESSAGE = re.compile(r'("(?:content|system)": )("(?:[^"\\]++|\\.)*+")')
_TEXTS = "request, material, earlier, draft, note"


class Scrubber:
    """One pass over the log. The items must be gone from the model, and their wordings not yet."""

    def __init__(
        self,
        database: Database,
        originals: Originals,
        carried: Mapping[int, Sequence[str]],
        stored: Collection[str] = (),
        disguised: Collection[str] = (),
    ) -> None:
        """`carried` has, by entry, the texts to erase from that entry alone.

        `stored` is the items' text as the user wrote it, with no detail replaced.
        `disguised` are wordings whose real text is not known, and is to be found by its likeness.
        """
        self._disguised = [
            Original(t) for t in disguised if len(t.split()) >= _LEAST_WORDS_TO_LIKEN
        ]
        self._database = database
        self.originals = originals
        self._carried = carried
        self._short = [text for text in stored if not is_distinctive(text)]
        self._stored = "\n".join(stored)
        model: str = database.value(
            """SELECT ifnull(group_concat(value, char(10)), '') FROM (
                SELECT value FROM fields UNION ALL SELECT request || ' ' || text FROM samples)"""
        )
        self._model = spaced(model)
        self._dropped: set[str] = set()
        self._rewritten: list[int] = []
        # An edit that was saved over may have left a piece of the text in its index.
        self._stale_indexes = {indexes.EDITS}
        # Most of a body is the same instructions and samples as in many others.
        self._erased = lru_cache(maxsize=1024)(self._erased_from)
        self._original = lru_cache(maxsize=1024)(Original)
        self._is_part = lru_cache(maxsize=1024)(partial(holds, self._stored))

    def scrub_log(self) -> int:
        """Return how many entries changed."""
        changed = entry = 0
        with indexes.rebuilding(self._database, self._stale_indexes):
            while batch := self._database.query(
                f"""SELECT id, body, ifnull(text, ''), details,
                    EXISTS (SELECT 1 FROM replies WHERE disclosure = id), {_TEXTS}
                FROM disclosure_texts LEFT JOIN edited_drafts USING (id)
                WHERE id > ? ORDER BY id LIMIT ?""",
                (entry, _BATCH),
            ):
                for entry, body, edit, details, has_replies, *texts in batch:
                    in_replies = has_replies and self._scrub_replies(entry)
                    in_entry = self._scrub_entry(entry, body, edit, bool(details), texts)
                    changed += in_entry or in_replies
        # The digest would let a guess at the text be confirmed.
        self._database.query(
            "UPDATE disclosures SET digest = '' WHERE id IN (SELECT value FROM json_each(?))",
            (json.dumps(self._rewritten),),
        )
        return changed

    def gives_away(self, detail: str) -> bool:
        """Whether a detail is part of the forgotten text, or holds it."""
        return (
            detail.casefold() in self._dropped
            or self._is_part(detail)
            or bool(self.originals.found_in(detail))
        )

    def _scrub_entry(
        self, entry: int, body: str, edit: str, has_details: bool, texts: list[str]
    ) -> bool:
        short = self._short_texts(entry)
        erase = partial(self._erased, short, ())
        clean, clean_edit = list(map(erase, texts)), erase(edit)
        # What the user's own texts held is in the body too, perhaps with placeholders in it.
        typed = self.originals.found_in("\n".join(texts[:3])) if clean[:3] != texts[:3] else []
        clean_body = _in_messages(body, partial(self._erased, short, tuple(typed)))
        query = self._database.query
        if clean_body != body:
            query("UPDATE disclosure_texts SET body = ? WHERE id = ?", (clean_body, entry))
        if clean != texts:
            self._stale_indexes.add(indexes.ENTRIES)
            query(
                f"UPDATE disclosure_texts SET ({_TEXTS}) = (?, ?, ?, ?, ?) WHERE id = ?",
                (*clean, entry),
            )
        sent_changed = clean_body != body or clean != texts
        if clean_edit != edit:
            query("UPDATE edited_drafts SET text = ? WHERE id = ?", (clean_edit, entry))
        if has_details:
            sent_changed |= self._drop_details(entry, "\n".join([*clean, clean_body]), sent_changed)
        if sent_changed:
            self._rewritten.append(entry)
        return sent_changed or clean_edit != edit

    def _scrub_replies(self, entry: int) -> bool:
        query, changed = self._database.query, False
        erase = partial(self._erased, self._short_texts(entry), ())
        for row, *texts in query(
            "SELECT rowid, whole, draft, subject, note FROM replies WHERE disclosure = ?", (entry,)
        ):
            clean = list(map(erase, texts))
            # A mark of Markdown in the middle of the text would hide it.
            if (plain := without_marks(clean[0], "")) != erase(plain):
                clean[0] = erase(plain)
            if clean != texts:
                changed = True
                columns = "(whole, draft, subject, note) = (?, ?, ?, ?)"
                query(f"UPDATE replies SET {columns} WHERE rowid = ?", (*clean, row))
        return changed

    def _short_texts(self, entry: int) -> tuple[str, ...]:
        """A text as short as "English" is erased only from the requests that carried it."""
        return (*self._carried[entry], *self._short) if entry in self._carried else ()

    def _erased_from(self, short: tuple[str, ...], masked: tuple[Original, ...], text: str) -> str:
        places = self.originals.copies(text)
        places += [place for one in map(self._original, short) for place in one.copies(text)]
        places += [place for one in masked for place in one.masked_copies(text)]
        places += [place for one in self._disguised for place in one.disguised_copies(text)]
        return erased(text, places)

    def _drop_details(self, entry: int, remaining: str, changed: bool) -> bool:
        """Drop the details that only the forgotten text accounted for. Return whether any went."""
        query = self._database.query
        rows = query("SELECT position, text FROM disclosed_details WHERE disclosure = ?", (entry,))
        # A long paste may hold thousands of details, so its words are read only once.
        words = cache(partial(spaced, remaining))
        doomed = {
            position: text
            for position, text in rows
            if self.originals.found_in(text)
            or (
                (changed or self.gives_away(text))
                and spaced(text) not in self._model
                and spaced(text) not in words()
            )
        }
        for position, text in doomed.items():
            self._dropped.add(text.casefold())
            query(
                "DELETE FROM disclosed_details WHERE (disclosure, position) = (?, ?)",
                (entry, position),
            )
        if doomed:
            self._stale_indexes.add(indexes.ENTRIES)
            kept = "\n".join(text for position, text in rows if position not in doomed)
            query("UPDATE disclosure_texts SET details = ? WHERE id = ?", (kept, entry))
        return bool(doomed)


def wordings_carried(database: Database, keys: list[str]) -> dict[int, list[str]]:
    """By each entry that carried one of these items, its wordings that only it accounts for."""
    carried = defaultdict[int, list[str]](list)
    for key in keys:
        for entry, *wording in database.query(
            """SELECT disclosure, text, request FROM disclosed_items AS i
            JOIN wordings ON wordings.id = wording WHERE i.key = ?""",
            (key,),
        ):
            carried[entry] += [text for text in wording if text and not tells_which(text)]
    return carried


def _in_messages(body: str, erase: Callable[[str], str]) -> str:
    """In JSON the text is escaped, so each message is decoded first. The rest keeps its bytes."""
    if not body.startswith("{"):
        return erase(body)

    def scrub(match: re.Match[str]) -> str:
        clean = erase(text := json.loads(match[2]))
        return match[0] if clean == text else match[1] + json.dumps(clean, ensure_ascii=False)

    return _MESSAGE.sub(scrub, body)
