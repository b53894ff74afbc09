"""How close the card for a recipient is to what the user really wrote to them later.

Each mailbox is cut by date. AUM learns from the earlier mail, and each later message is compared
with three sets of texts: the card that a preview picks for its recipient, the three samples that
learning offers without a library, and the cards of the other audiences.
"""

import mailbox
import random
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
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

EARLIER_SHARE = 0.6
LEAST_WORDS = 10
_DRAWS = 2_000


@dataclass(frozen=True)
class Scores:
    card: float
    samples: float
    others: float | None


def cut(path: Path, folder: Path) -> tuple[Path, Path]:
    mails = sorted(mailbox.mbox(path), key=lambda m: parsedate_to_datetime(m["Date"]).timestamp())
    middle = round(EARLIER_SHARE * len(mails))
    for name, part in (("earlier", mails[:middle]), ("later", mails[middle:])):
        box = mailbox.mbox(folder / f"{name}.mbox")
        for mail in part:
            box.add(mail)
        box.close()
    return folder / "earlier.mbox", folder / "later.mbox"


def unsigned(text: str) -> str:
    """A card has no signed name, so no text here has one."""
    return without_own_name(Message(0, text, Register.MAIL, None, ()), NO_FORMS)


def closeness(texts: list[str], real: str) -> float:
    """The mean over single texts. Pooling them would favour the larger set."""
    return fmean(similarity(signature([unsigned(text)]), unsigned(real)) for text in texts)


def scores_for(path: Path, me: str) -> list[Scores]:
    with TemporaryDirectory() as folder, Access().open_example() as session:
        earlier, later = cut(path, Path(folder))
        report = session.library.add([earlier], [me], keep_texts=True)
        session.cards.accept_all()
        samples = [learning.with_stand_ins(offer).text for offer in report.study.offers[:3]]
        cards = {c.key: [m.text for m in c.messages] for c in session.cards.all() if c.messages}
        seen, scores = {own.text for own in report.texts}, []
        for own in learning.study_writing([later], [me], keep_texts=True).texts:
            if own.text in seen or not own.recipients or len(own.text.split()) < LEAST_WORDS:
                continue
            seen.add(own.text)
            asked = {"person": own.recipients[0].address, "task": TaskType.COMMUNICATION}
            chosen = prepare(session, "write to them", "Clipboard", **asked).outbound.items[0].key
            others = [closeness(texts, own.text) for key, texts in cards.items() if key != chosen]
            scores.append(
                Scores(
                    closeness(cards[chosen], own.text),
                    closeness(samples, own.text),
                    fmean(others) if others else None,
                )
            )
    return scores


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


def measure(mailboxes: list[Path], me: str) -> list[Figure]:
    results = {path.stem: scores_for(path, me) for path in mailboxes}
    results["all"] = [score for scores in results.values() for score in scores]
    return [
        compared(f"{name}: the card and {rival}", pairs, judged=name == "all")
        for name, scores in results.items()
        for rival, pairs in (
            ("three samples", [(s.card, s.samples) for s in scores]),
            ("other audiences' cards", [(s.card, s.others) for s in scores if s.others]),
        )
    ]
