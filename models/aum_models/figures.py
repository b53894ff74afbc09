"""The figures by which routing is judged."""

from collections import Counter
from collections.abc import Sequence

from aum_core.domain.tasks import Route, TaskType


def report(truths: Sequence[TaskType], routes: Sequence[Route]) -> str:
    """Give the accuracies and the confusion matrix, and nothing about any one request."""
    pairs = list(zip(truths, routes, strict=True))
    figures = {
        "simple against complex": [t.simple == r.task.simple for t, r in pairs],
        "task type, on complex": [t is r.task for t, r in pairs if not t.simple],
        "unsure": [not r.sure for r in routes],
        "right when sure": [t is r.task for t, r in pairs if r.sure],
        "right when unsure": [t is r.task for t, r in pairs if not r.sure],
        "complex, with a voice": [not r.task.simple for t, r in pairs if not t.simple],
        "simple, with nothing": [r.task.simple for t, r in pairs if t.simple],
    }
    lines = [f"{name:<24}{share(hits)}" for name, hits in figures.items()]
    counts = Counter((truth, route.task) for truth, route in pairs)
    lines += ["", f"{'label, routed as':<24}" + "".join(f"{t[:4]:>6}" for t in TaskType)]
    lines += [f"{t:<24}" + "".join(f"{counts[t, r]:>6}" for r in TaskType) for t in TaskType]
    return "\n".join(lines)


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits) / len(hits):6.1%}  ({sum(hits)} of {len(hits)})" if hits else "  none"
