"""Wording that the window and the command line share."""

import sys
from datetime import UTC, datetime
from pathlib import PurePath

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.imports import ImportPlan
from aum_core.domain.mailboxes import Mailbox
from aum_core.domain.outbound import Novelty, Reason
from aum_core.domain.profile import Entry, Field, Origin, Sharing
from aum_core.domain.settings import Mode
from aum_core.domain.text import LOCALE
from aum_core.domain.text import counted as counted
from aum_core.domain.writing import Source, Tally
from aum_core.services import reference


def tr(text: str) -> str:
    """Goes through Qt's translations in the window. The command line never loads Qt."""
    qt = sys.modules.get("PySide6.QtCore")
    return str(qt.QCoreApplication.translate("", text)) if qt else text


RULES = {
    Sharing.ANYWHERE: tr("Can go anywhere"),
    Sharing.LOCAL: tr("Stays on this device"),
    Sharing.NEVER: tr("Never sent"),
}
NOVELTY = {
    Novelty.FIRST_TIME: tr("First time"),
    Novelty.NEW_WORDING: tr("New wording"),
    Novelty.KNOWN: "",
}
REASONS = {
    Reason.PINNED: tr("You pinned it"),
    Reason.ALLOWED_ONCE: tr("You allowed it this once"),
    Reason.AUDIENCE: tr("You chose it for this audience"),
    Reason.SAME_TASK_SAMPLE: tr("Your own writing, of the same kind"),
    Reason.OTHER_SAMPLE: tr("Your own writing, of another kind"),
    Reason.VOICE: tr("Describes how you write"),
    Reason.TASK: tr("Helps with this kind of request"),
    Reason.RELEVANT: tr("Among the closest to your request"),
    Reason.ALREADY_SENT: tr("Fits, and this writer already has it"),
    Reason.TOP_UP: tr("The closest of what was left"),
    Reason.RANDOM: tr("Drawn at random"),
    Reason.CARD: tr("How you write to this audience"),
}
OUTCOMES = {
    Outcome.COMPLETED: tr("Sent"),
    Outcome.COPIED: tr("Copied"),
    Outcome.HANDED_OVER: tr("Handed over"),
    Outcome.STOPPED: tr("Sent, then stopped"),
    Outcome.FAILED: tr("Sent, then failed"),
    Outcome.NOT_SENT: tr("Not sent"),
    Outcome.MAY_HAVE_BEEN_SENT: tr("May have been sent"),
}
MODES = {
    Mode.VOICE: tr("My voice"),
    Mode.PAPER: tr("Closest fields"),
    Mode.NONE: tr("Nothing about me"),
}
ORIGINS = {
    Origin.UNKNOWN: "",
    Origin.TYPED: tr("typed by you"),
    Origin.PICKED: tr("a quick pick"),
    Origin.IMPORTED: tr("imported"),
    Origin.WRITING: tr("from your writing"),
    Origin.MEMORY: tr("from another assistant"),
    Origin.EDITS: tr("from your edits"),
    Origin.RESTORED: tr("restored"),
}
NOTHING_ABOUT_YOU = tr("Nothing about you was sent")
_SOURCES = {
    Source.TEXT: (tr("text"), tr("texts")),
    Source.EMAIL: (tr("email"), tr("emails")),
    Source.WHATSAPP: (tr("WhatsApp message"), tr("WhatsApp messages")),
    Source.TELEGRAM: (tr("Telegram message"), tr("Telegram messages")),
    Source.SLACK: (tr("Slack message"), tr("Slack messages")),
    Source.SIGNAL: (tr("Signal message"), tr("Signal messages")),
    Source.IMESSAGE: (tr("iMessage"), tr("iMessages")),
    Source.DISCORD: (tr("Discord message"), tr("Discord messages")),
    Source.CHAT: (tr("chat message"), tr("chat messages")),
    Source.CHATGPT: (tr("ChatGPT prompt"), tr("ChatGPT prompts")),
    Source.CLAUDE: (tr("Claude prompt"), tr("Claude prompts")),
}


def day(time: datetime) -> str:
    return _local(time, "d MMM y")


def moment(time: datetime) -> str:
    return _local(time, "d MMM y, HH:mm")


def recent(time: datetime) -> str:
    """The hour for today, and otherwise the day."""
    return _local(time, "HH:mm") if day(time) == day(datetime.now()) else day(time)


def _local(time: datetime, pattern: str) -> str:
    from babel.dates import format_datetime

    return format_datetime(time.astimezone(), pattern, locale=LOCALE)


def one_line(text: str, limit: int = 80) -> str:
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def place(to: Destination) -> str:
    return tr("On this device") if to.local else tr("Leaves this device")


def address(to: Destination) -> str:
    """Like `Destination.address`, without the folders of a GGUF file."""
    if to.kind is Kind.CLIPBOARD:
        return tr("Your clipboard, and wherever you paste it")
    if to.kind is Kind.ASSISTANT:
        return tr("The assistant, and whoever runs it")
    return PurePath(to.model).name if to.kind is Kind.GGUF else to.address


def overdue(entry: Entry) -> str:
    return tr("Due a look") if isinstance(entry, Field) and entry.is_due(datetime.now(UTC)) else ""


def tally(counts: Tally) -> list[str]:
    """What reading the user's writing used, skipped and could not read."""
    used = ", ".join(counted(n, *_SOURCES[source]) for source, n in counts.used.items() if n)
    lines = [
        tr("Used {texts}.").format(texts=used) if used else tr("Found nothing that you wrote.")
    ]
    if skipped := "; ".join(f"{n:,} {reason}" for reason, n in counts.skipped.most_common()):
        lines.append(tr("Skipped: {reasons}.").format(reasons=skipped))
    return lines + counts.problems + counts.notes


def mailbox(account: Mailbox) -> str:
    fetched = account.fetched_at and tr("fetched {day}").format(day=day(account.fetched_at))
    password = tr("password kept") if account.has_password else tr("password not kept")
    return " · ".join([account.server, fetched or tr("not fetched yet"), password])


def share_of_model(size: int, model_size: int) -> str:
    words = tr("{share:.0%} of your model ({characters})")
    return words.format(share=size / (model_size or 1), characters=counted(size, "character"))


def carried(entry: Disclosure) -> str:
    return counted(len(entry.items), "item") if entry.items else NOTHING_ABOUT_YOU


def changes(plan: ImportPlan) -> list[str]:
    """A line for each thing that an import would do, apart from loosening rules."""
    lines = [_change(field.name, field.old, field.new) for field in plan.fields]
    lines += [tr("New sample: “{text}”").format(text=sample.text) for sample in plan.samples]
    return lines + rule_changes(plan, loosening=False)


def rule_changes(plan: ImportPlan, *, loosening: bool) -> list[str]:
    return [
        _change(rule.subject, RULES[rule.old], RULES[rule.new])
        for rule in plan.rules
        if rule.loosens is loosening
    ]


def _change(subject: str, old: str, new: str) -> str:
    words = tr("{item}: “{old}” becomes “{new}”") if old else tr("{item}: “{new}”")
    return words.format(item=reference.label(subject), old=old, new=new)
