"""Commands for the log and for what it adds up to."""

import sys
from datetime import datetime, timedelta
from typing import Any

import click

from aum_app import phrases, total_phrases
from aum_app.cli import terminal
from aum_app.cli.terminal import ROW_ID, Choice, json_option, say, show, unlock
from aum_core.domain.disclosures import BlindSpot, Exposure, LogFilter, Outcome
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import counted
from aum_core.services import reference
from aum_core.services.disclosures import CANNOT_RECALL


class _Day(click.DateTime):
    """The calendar's very ends cannot be converted to UTC, and no entry lies there."""

    def __init__(self) -> None:
        super().__init__(["%Y-%m-%d"])

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> datetime:
        day: datetime = super().convert(value, param, ctx)
        return min(max(day, datetime(1971, 1, 1)), datetime(2999, 1, 1))


_DAY = _Day()


@click.group(invoke_without_command=True)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--search", default="", help="Text in anything sent, a draft or your edit of it.")
@click.option("--to", "destination", default="", help="The writer's name at the time.")
@click.option("--field", help="Only requests that carried this field or sample:ID.")
@click.option("--task", type=Choice(TaskType))
@click.option("--outcome", type=Choice(Outcome))
@click.option("--since", type=_DAY, help="The first day to include.")
@click.option("--until", type=_DAY, help="The last day to include.")
@click.pass_context
def log(
    context: click.Context,
    as_json: bool,
    as_csv: bool,
    search: str,
    destination: str,
    field: str | None,
    task: TaskType | None,
    outcome: Outcome | None,
    since: datetime | None,
    until: datetime | None,
) -> None:
    """List what was sent, oldest first."""
    if context.invoked_subcommand:
        return
    where = LogFilter(
        search=search,
        destination=destination,
        item=reference.subject(field) if field else "",
        task=task,
        outcome=outcome,
        since=since,
        until=until and until + timedelta(days=1),
    )
    with unlock() as session:
        if as_csv:
            # It reaches a terminal through pipes and files too. JSON has the exact text.
            rows = map(terminal.harmless, session.disclosures.as_csv(where))
            terminal.export(session, "-", rows)
        elif as_json:
            sys.stdout.writelines(session.disclosures.as_json(where))
        else:
            for entry in session.disclosures.entries(where):
                request = phrases.one_line(entry.request, 50) or "(text deleted)"
                show(
                    f"{entry.id:4}  {phrases.moment(entry.time)}  {entry.destination}  "
                    f"{phrases.OUTCOMES[entry.outcome]}  {phrases.carried(entry)}  {request}"
                )


@log.command()
@click.argument("entry", type=ROW_ID)
def erase(entry: int) -> None:
    """Delete the text of one entry."""
    with unlock() as session:
        session.disclosures.erase(entry)
    say(CANNOT_RECALL)


@log.command()
@click.argument("days", type=int)
def keep(days: int) -> None:
    """Delete the text of each entry after this many days. 0 keeps it for good."""
    with unlock() as session:
        erased = session.disclosures.keep_for(days)
    if days:
        say(f"Deleted the text of {counted(erased, 'entry', 'entries')}. {CANNOT_RECALL}")


@click.command()
@json_option
def exposure(as_json: bool) -> None:
    """Show what each writer has ever been sent. Those of one provider share a total."""
    with unlock() as session:
        exposures = session.disclosures.exposures()
        spots = {n: session.disclosures.blind_spots(e.recipient) for n, e in exposures.items()}
    if as_json:
        terminal.show_json(
            {name: _as_json(known, spots[name]) for name, known in exposures.items()}
        )
        return
    for name, known in exposures.items():
        show(f"{name} ({known.recipient}): {total_phrases.total(known)}")
        for spot in spots[name]:
            show(f"  {total_phrases.blind_spot(spot)}")
        if known.details:
            show("  details in the clear:")
        for line in total_phrases.details(known):
            show(f"    {line}")
        for item in known.items:
            show(
                f"  {item.key}: {counted(item.times, 'time')} since {phrases.day(item.first_sent)}"
            )
            for wording in item.wordings:
                show(f"    {phrases.one_line(wording.text, 200) or '(text no longer in the log)'}")


def _as_json(known: Exposure, spots: list[BlindSpot]) -> dict[str, object]:
    return {
        "recipient": known.recipient,
        "fields": known.fields,
        "samples": known.samples,
        "items": {
            item.key: {
                "first_sent": item.first_sent.isoformat(),
                "times": item.times,
                "wordings": [wording.text for wording in item.wordings if wording.text],
            }
            for item in known.items
        },
        "words": known.words,
        "details": dict(known.details),
        "blind_spots": [{"cause": spot.cause, "until": spot.until.isoformat()} for spot in spots],
    }


COMMANDS = (log, exposure)
