"""How many texts read from a mailbox hold quoted mail, and how many lose words of the sender's.

    python -m tests.benchmarks.own_words [--me ADDRESS] [--show] MAILBOX...

The check shares no code or patterns with `aum_core.sources`. It reads each message with the
standard library, and cuts it at the first line that looks at all like part of an earlier one.
That suits plain English mail with the answer on top. It also flags an answer typed under a quote,
and counts a footer as lost, so `--show` prints what it flags for a reader to judge.
"""

import argparse
import mailbox
import re
import sys
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_binary_file, policy
from email.message import EmailMessage
from pathlib import Path

from aum_core import sources
from aum_core.domain.work import Cancellation, ignore
from aum_core.domain.writing import OwnText, Tally
from tests.benchmarks.figures import Figure

MOST_QUOTED = 0.01
RUN_WORDS = 4
STAMP = r"\d\d?/\d\d?/\d{2,4} +\d\d?:\d\d"
EARLIER = re.compile(
    r"^[ \t]*(?:>|(?:from|to|sent|cc|subject):)"
    rf"|^.*(?:original message|forwarded by|wrote:|{STAMP})",
    re.IGNORECASE | re.MULTILINE,
)
# Lotus Notes names the earlier sender on the line above the time.
NAME_ABOVE_STAMP = re.compile(rf"^.+\n(?=[ \t]*{STAMP})", re.MULTILINE)


@dataclass(frozen=True)
class Mail:
    """A message as it is in the mailbox, cut where an earlier one seems to start."""

    sent_at: datetime
    top: str
    rest: str


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def runs(text: str) -> set[tuple[str, ...]]:
    each = words(text)
    return {tuple(each[start : start + RUN_WORDS]) for start in range(len(each) - RUN_WORDS + 1)}


def mails(path: Path, me: str) -> list[Mail]:
    found = []
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            message = message_from_binary_file(box.get_file(key), policy=policy.default)
            part = message.get_body(("plain",))
            if me in message.get("From", "") and message["Date"] and isinstance(part, EmailMessage):
                body = part.get_content().replace("\n>From ", "\nFrom ")
                when = message["Date"].datetime
                marks = (pattern.search(body) for pattern in (EARLIER, NAME_ABOVE_STAMP))
                cut = min((mark.start() for mark in marks if mark), default=len(body))
                found.append(Mail(when.replace(tzinfo=when.tzinfo or UTC), body[:cut], body[cut:]))
    return found


def holds_quoted(text: str, originals: list[Mail]) -> bool:
    """It has a header line, or a run of words that stands only below the cut."""
    top = set().union(*(runs(mail.top) for mail in originals))
    rest = set().union(*(runs(mail.rest) for mail in originals))
    return bool(EARLIER.search(text) or runs(text) & (rest - top))


def lost_words(mail: Mail, kept: list[OwnText]) -> list[str]:
    """The words above the cut that are in neither the text nor its signature."""
    typed = Counter(words(mail.top))
    missing = [typed - Counter(words(f"{own.text} {own.signature}")) for own in kept]
    return list(min(missing, key=Counter.total, default=typed).elements())


def measure(path: Path, me: str, *, show: bool = False) -> list[Figure]:
    """A text is matched with its message by the time at which it was sent."""
    sent = mails(path, me)
    texts = list(sources.own_texts([path], [me], Tally(), ignore, Cancellation()))
    originals, kept = defaultdict(list), defaultdict(list)
    for mail in sent:
        originals[mail.sent_at].append(mail)
    for own in texts:
        kept[own.sent_at].append(own)
    quoted = [own.text for own in texts if holds_quoted(own.text, originals[own.sent_at])]
    lost = [gone for mail in sent if (gone := lost_words(mail, kept[mail.sent_at]))]
    if show:
        for text in quoted:
            print(f"  quoted: {text[:600]!r}")
        for gone in lost:
            print(f"  lost: {' '.join(gone)[:300]}")
    return [
        Figure("Messages that quote", f"{sum(bool(mail.rest) for mail in sent)} of {len(sent)}"),
        Figure(
            "Texts that hold quoted mail",
            f"{len(quoted)} of {len(texts)}",
            f"under {MOST_QUOTED:.0%}",
            len(quoted) < MOST_QUOTED * len(texts),
        ),
        Figure("Messages that lose words above the cut", f"{len(lost)} of {len(sent)}"),
        Figure("Texts with a signature set aside", str(sum(bool(own.signature) for own in texts))),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure how well quoted mail is left out.")
    parser.add_argument("mailboxes", metavar="MAILBOX", nargs="+", type=Path)
    parser.add_argument("--me", default="me@example.org")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    met = True
    for path in options.mailboxes:
        print(path.name)
        for figure in measure(path, options.me, show=options.show):
            print(f"  {figure}")
            met &= figure.met
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
