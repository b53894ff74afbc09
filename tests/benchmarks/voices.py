"""How close the card for a recipient is to what the user really wrote to them later.

Each mailbox is cut by date. AUM learns from the earlier mail, and each later message is compared
with three sets of texts: the card that a preview picks for its recipient, the three samples that
learning offers without a library, and the cards of the other audiences.
"""

import mailbox
import random
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from itertools import combinations, pairwise, starmap
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from aum_core.domain.learning import Register
from aum_core.domain.library import Message
from aum_core.domain.tasks import TaskType
from aum_core.language.frame import NO_FORMS
from aum_core.learning.manners import without_own_name
from aum_core.services import learning
from aum_core.services.access import Access
from aum_core.style.stylometry import signature, similarity
from tests.benchmarks.figures import Figure
from tests.support.people import prepare

CUTS = (0.55, 0.7, 0.85, 1.0)
"""AUM learns from the mail up to each cut, and is tested on that up to the next."""
LEAST_WORDS = 10
_DRAWS = 2_000


Measure = Callable[[list[str], str], float]


@dataclass(frozen=True)
class Case:
    """A held-out message, and the sets of texts to compare it with."""

    real: str
    card: list[str]
    samples: list[str]
    others: list[list[str]]


def cut(path: Path, folder: Path, shares: tuple[float, float]) -> tuple[Path, Path]:
    mails = sorted(mailbox.mbox(path), key=lambda m: parsedate_to_datetime(m["Date"]).timestamp())
    middle, end = (round(share * len(mails)) for share in shares)
    for name, part in (("earlier", mails[:middle]), ("later", mails[middle:end])):
        box = mailbox.mbox(folder / f"{name}.mbox")
        for mail in part:
            box.add(mail)
        box.close()
    return folder / "earlier.mbox", folder / "later.mbox"


def unsigned(text: str) -> str:
    """A card has no signed name, so no text here has one."""
    return without_own_name(Message(0, text, Register.MAIL, None, ()), NO_FORMS)


@cache
def alike(one: str, other: str) -> float:
    return similarity(signature([one]), other)


def pooled(texts: list[str], real: str) -> float:
    """As the voice check measures. It favours the larger set."""
    return similarity(signature(texts), real)


def one_by_one(texts: list[str], real: str) -> float:
    """It favours a set whose texts are all alike, however the real ones vary."""
    return fmean(alike(text, real) for text in texts)


def kernel_score(texts: list[str], real: str) -> float:
    """A proper scoring rule: a set of any size does best by varying as the real mail does."""
    return one_by_one(texts, real) - fmean(starmap(alike, combinations(texts, 2))) / 2


def cases_in(path: Path, me: str, shares: tuple[float, float]) -> list[Case]:
    with TemporaryDirectory() as folder, Access().open_example() as session:
        earlier, later = cut(path, Path(folder), shares)
        report = session.library.add([earlier], [me], keep_texts=True)
        session.cards.accept_all()
        samples = [unsigned(learning.with_stand_ins(o).text) for o in report.study.offers[:3]]
        cards = {c.key: [unsigned(m.text) for m in c.messages] for c in session.cards.all()}
        # A card that borrows holds some of the very texts that it would be compared with.
        rivals = [card.key for card in session.cards.all() if card.messages and not card.lender]
        seen, cases = {own.text for own in report.texts}, []
        for own in learning.study_writing([later], [me], keep_texts=True).texts:
            if own.text in seen or not own.recipients or len(own.text.split()) < LEAST_WORDS:
                continue
            seen.add(own.text)
            asked = {"person": own.recipients[0].address, "task": TaskType.COMMUNICATION}
            chosen = prepare(session, "write to them", "Clipboard", **asked).outbound.items[0].key
            others = [cards[key] for key in rivals if key != chosen]
            cases.append(Case(unsigned(own.text), cards[chosen], samples, others))
    return cases


def compared(work: str, pairs: list[tuple[float, float]], *, judged: bool) -> Figure:
    if not pairs:
        return Figure(work, "there is only one audience")
    gaps, chance = [ours - theirs for ours, theirs in pairs], random.Random(0)
    means = sorted(fmean(chance.choices(gaps, k=len(gaps))) for _ in range(_DRAWS))
    low, high = means[_DRAWS // 40], means[-_DRAWS // 40]
    ours, theirs = map(fmean, zip(*pairs, strict=True))
    result = (
        f"{ours:.3f} against {theirs:.3f} (95% interval of the gap {low:+.3f} to {high:+.3f}); "
        f"closer for {sum(gap > 0 for gap in gaps)} of {len(gaps)} messages"
    )
    return Figure(work, result, "closer" if judged else "", ours > theirs or not judged)


def against_rivals(name: str, cases: list[Case], score: Measure, *, judged: bool) -> list[Figure]:
    ours = [score(case.card, case.real) for case in cases]
    samples = [(own, score(c.samples, c.real)) for own, c in zip(ours, cases, strict=True)]
    others = [
        (own, fmean(score(texts, case.real) for texts in case.others))
        for own, case in zip(ours, cases, strict=True)
        if case.others
    ]
    return [
        compared(f"{name}, {score.__name__.replace('_', ' ')}, {rival}", pairs, judged=judged)
        for rival, pairs in (("against three samples", samples), ("against other cards", others))
    ]


def measure(mailboxes: list[Path], me: str) -> list[Figure]:
    cases = {
        path.stem: [case for shares in pairwise(CUTS) for case in cases_in(path, me, shares)]
        for path in mailboxes
    }
    cases["all"] = [case for each in cases.values() for case in each]
    return [
        figure
        for score in (kernel_score, pooled, one_by_one)
        for name, each in cases.items()
        for figure in against_rivals(name, each, score, judged=name == "all")
    ]
