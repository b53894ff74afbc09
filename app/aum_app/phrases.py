"""Wording that the window and the command line share."""

from datetime import UTC, datetime
from pathlib import PurePath

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.imports import ImportPlan
from aum_core.domain.outbound import Finding, FindingKind, Novelty
from aum_core.domain.profile import Entry, Field, Origin, Sharing
from aum_core.domain.settings import Mode
from aum_core.domain.text import counted
from aum_core.domain.writing import Source, Tally
from aum_core.services import reference

RULES = {
    Sharing.ANYWHERE: "Can go anywhere",
    Sharing.LOCAL: "Stays on this device",
    Sharing.NEVER: "Never sent",
}
NOVELTY = {Novelty.FIRST_TIME: "First time", Novelty.NEW_WORDING: "New wording", Novelty.KNOWN: ""}
MODES = {Mode.VOICE: "My voice", Mode.PAPER: "Closest fields", Mode.NONE: "Nothing about me"}
NOTHING_ABOUT_YOU = "Nothing about you was sent"
ORIGINS = {
    Origin.UNKNOWN: "",
    Origin.TYPED: "typed by you",
    Origin.PICKED: "a quick pick",
    Origin.IMPORTED: "imported",
    Origin.WRITING: "from your writing",
    Origin.MEMORY: "from another assistant",
    Origin.EDITS: "from your edits",
    Origin.RESTORED: "restored",
}
_SOURCES = {
    Source.TEXT: "text",
    Source.EMAIL: "email",
    Source.WHATSAPP: "WhatsApp message",
    Source.CHATGPT: "ChatGPT prompt",
    Source.CLAUDE: "Claude prompt",
}
_FINDINGS = {
    FindingKind.WITHHELD: "something you keep private",
    FindingKind.KEY: "a key or password",
    FindingKind.EMAIL: "an email address",
    FindingKind.CARD: "a card number",
    FindingKind.PHONE: "a phone number",
    FindingKind.NAME: "a name on your list",
}


def day(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"


def moment(time: datetime) -> str:
    return f"{day(time)}, {time.astimezone():%H:%M}"


def recent(time: datetime) -> str:
    """The hour for today, and otherwise the day."""
    return f"{time.astimezone():%H:%M}" if day(time) == day(datetime.now()) else day(time)


def one_line(text: str, limit: int = 80) -> str:
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def place(to: Destination) -> str:
    return "On this device" if to.local else "Leaves this device"


def address(to: Destination) -> str:
    """Like `Destination.address`, without the folders of a model file."""
    if to.kind is Kind.CLIPBOARD:
        return "Your clipboard, and wherever you paste it"
    return PurePath(to.model).name if to.kind is Kind.GGUF else to.address


def overdue(entry: Entry) -> str:
    return "Due a look" if isinstance(entry, Field) and entry.is_due(datetime.now(UTC)) else ""


def tally(counts: Tally) -> list[str]:
    """What reading the user's writing used, skipped and could not read."""
    used = [counted(n, _SOURCES[source]) for source, n in counts.used.items() if n]
    skipped = [f"{n:,} {reason}" for reason, n in counts.skipped.most_common()]
    lines = [f"Used {', '.join(used)}." if used else "Found nothing that you wrote."]
    return lines + ([f"Skipped: {'; '.join(skipped)}."] if skipped else []) + counts.problems


def share_of_model(size: int, model_size: int) -> str:
    percent = round(100 * size / model_size) if model_size else 0
    return f"{counted(size, 'character')} about you, {percent}% of your model"


def carried(entry: Disclosure) -> str:
    return counted(len(entry.items), "item") if entry.items else NOTHING_ABOUT_YOU


def finding(found: Finding) -> str:
    return f"{one_line(found.text, 40)} ({_FINDINGS[found.kind]})"


def changes(plan: ImportPlan) -> list[str]:
    """A line for each thing that an import would do, apart from loosening rules."""
    lines = [
        f"{reference.label(change.name)}: "
        + (f"“{change.old}” becomes “{change.new}”" if change.old else f"“{change.new}”")
        for change in plan.fields
    ]
    lines += [f"New sample: “{sample.text}”" for sample in plan.samples]
    return lines + rule_changes(plan, loosening=False)


def rule_changes(plan: ImportPlan, *, loosening: bool) -> list[str]:
    return [
        f"{reference.label(rule.subject)}: “{RULES[rule.old]}” becomes “{RULES[rule.new]}”"
        for rule in plan.rules
        if rule.loosens is loosening
    ]
