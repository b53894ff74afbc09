"""Wording for sensitive subjects, which the window and the command line share."""

from collections.abc import Iterable

from aum_app.phrases import one_line, tr
from aum_core.domain.imports import ImportPlan
from aum_core.domain.subjects import Subject

SUBJECTS = {
    Subject.HEALTH: tr("health"),
    Subject.MONEY: tr("money trouble"),
    Subject.LEGAL: tr("legal trouble"),
    Subject.RELATIONSHIPS: tr("sex or relationships"),
    Subject.BELIEFS: tr("religion or politics"),
    Subject.CONFIDENCE: tr("something told in confidence"),
}
"""Each fits after “It seems to mention”."""


def listed(subjects: Iterable[Subject]) -> str:
    """Each subject once, as in “health, money trouble and legal trouble”."""
    *rest, last = (SUBJECTS[subject] for subject in dict.fromkeys(subjects))
    return tr("{some} and {last}").format(some=", ".join(rest), last=last) if rest else last


def mentions(subjects: Iterable[Subject]) -> str:
    return tr("This sample seems to mention {subjects}.").format(subjects=listed(subjects))


def kept_home(subjects: Iterable[Subject]) -> str:
    words = tr("This sample seems to mention {subjects}, so it stays on this device.")
    return words.format(subjects=listed(subjects))


def kept_home_by(plan: ImportPlan) -> list[str]:
    """A line for each sample that an import would keep on this device for its subject."""
    return [
        f"“{one_line(sample.text, 50)}”: {kept_home(sample.subjects)}"
        for sample in plan.samples
        if sample.subjects
    ]
