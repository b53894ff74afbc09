"""How many fields one provider has seen, as requests are sent to it one after another."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from aum_core import bundled
from aum_core.domain.profile import Sharing
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import TaskType
from aum_core.services.access import Access
from aum_core.services.session import Session
from tests.benchmarks.figures import Figure
from tests.benchmarks.own_requests import Request
from tests.support.people import send
from tests.support.servers import ChatServer

MOST_FIELDS = 20
LEAST_VOICE_FIELDS = 4


@dataclass(frozen=True)
class Run:
    curve: list[int]
    """Fields disclosed in all, before the first request and after each."""
    device_only: int
    fewest_voice_fields: int
    """In any `communication` payload."""


Change = Callable[[Session], None]


def without_samples(session: Session) -> None:
    for sample in session.profile.load().samples:
        session.profile.delete_sample(sample.id)


def second_person(session: Session) -> None:
    for name, spec in bundled.fields().items():
        session.profile.set_field(name, spec.example)


def paper_mode(session: Session) -> None:
    session.settings.change(mode=Mode.PAPER)


def as_in_the_paper(session: Session) -> None:
    """The paper has no sharing rules."""
    paper_mode(session)
    for name in bundled.fields():
        session.profile.set_sharing(name, Sharing.ANYWHERE)


def run(access: Access, requests: Sequence[Request], *changes: Change, labels: bool = False) -> Run:
    """Send the example person's requests. With `labels`, their types overrule the classifier."""
    specs = bundled.fields()
    with access.open_example() as session, ChatServer() as server:
        for change in changes:
            change(session)
        assert len(session.profile.load().filled) == len(specs)
        session.destinations.add(server.destination())
        curve, voice = [0], []
        for request in requests:
            entry = send(session, request.text, task=request.task if labels else None)
            assert entry.outcome.succeeded, entry.note
            curve.append(len(session.disclosures.exposure("Server").fields))
            if entry.task is TaskType.COMMUNICATION:
                voice.append(sum(specs[name].is_voice for name in entry.fields))
        seen = session.disclosures.exposure("Server").fields
    private = sum(specs[name].default_sharing is not Sharing.ANYWHERE for name in seen)
    return Run(curve, private, min(voice))


def read_requests(path: Path) -> list[Request]:
    """The complex requests among lines of JSON that each hold a "text" and a "task_type"."""
    with path.open(encoding="utf-8") as lines:
        records = map(json.loads, filter(str.strip, lines))
        requests = [Request(record["text"], TaskType(record["task_type"])) for record in records]
    return [request for request in requests if not request.task.simple]


def plot(default: Run, paper: Run, path: Path) -> None:
    from matplotlib.figure import Figure as Picture

    picture = Picture(figsize=(7.5, 4), dpi=120, layout="constrained")
    axes = picture.subplots()
    last = len(default.curve) - 1
    for name, result, colour, line in (
        ("Paper mode, every field shareable", paper, "#b4531f", "--"),
        ("Default settings", default, "#2458a6", "-"),
    ):
        axes.step(range(last + 1), result.curve, line, where="post", color=colour, linewidth=2)
        words = f"{name}\n{result.curve[-1]} fields, {result.device_only} device-only by default"
        axes.text(last, result.curve[-1] - 1.5, words, color=colour, ha="right", va="top")
    axes.set(xlim=(0, last), ylim=(0, 62), xlabel="Requests sent", ylabel="Fields seen, of 60")
    axes.set_title("What one provider has been sent", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    picture.savefig(path)


def measure(file: Path, picture: Path | None) -> list[Figure]:
    access, requests = Access(), read_requests(file)
    people: dict[str, tuple[Change, ...]] = {
        "example person": (),
        "example person, no samples": (without_samples,),
        "second person": (second_person,),
        "second person, no samples": (second_person, without_samples),
    }
    runs = {
        f"{name}, {'labels' if labels else 'classifier'}": run(
            access, requests, *changes, labels=labels
        )
        for name, changes in people.items()
        for labels in (False, True)
    }
    paper = run(access, requests, as_in_the_paper)
    if picture:
        plot(runs["example person, classifier"], paper, picture)
    target = f"at most {MOST_FIELDS}, none device-only, {LEAST_VOICE_FIELDS} voice fields"
    figures = [Figure(name, _summary(each), target, holds(each)) for name, each in runs.items()]
    return [
        *figures,
        Figure("paper mode, default rules", _summary(run(access, requests, paper_mode))),
        Figure("paper mode, every field shareable", _summary(paper)),
    ]


def holds(result: Run) -> bool:
    return (
        result.curve[-1] <= MOST_FIELDS
        and not result.device_only
        and result.fewest_voice_fields >= LEAST_VOICE_FIELDS
    )


def _summary(result: Run) -> str:
    early = ", ".join(f"{result.curve[n]} after {n}" for n in (10, 30) if n < len(result.curve))
    return (
        f"{result.curve[-1]} fields after {len(result.curve) - 1} requests ({early}), "
        f"{result.device_only} device-only, at least {result.fewest_voice_fields} voice fields"
    )
