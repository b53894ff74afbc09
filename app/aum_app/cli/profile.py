"""Commands for the user's model."""

import sys
from pathlib import Path

import click

from aum_app import phrases, subject_phrases
from aum_app.cli import terminal
from aum_app.cli.terminal import FREE_TEXT, Choice, json_option, say, show, text_argument, unlock
from aum_core.domain import limits
from aum_core.domain.errors import NotFound
from aum_core.domain.profile import Origin, Sharing
from aum_core.domain.subjects import Subject
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import counted

_SAMPLE_TASKS = Choice(task for task in TaskType if not task.simple)
_sample_id = click.argument("sample_id", metavar="ID", type=terminal.ROW_ID)


@click.command("set", context_settings=FREE_TEXT)
@click.argument("field")
@click.argument("text")
def set_field(field: str, text: str) -> None:
    """Fill in a field. A TEXT of - is read from standard input."""
    text = text_argument(text)
    with unlock() as session:
        session.profile.set_field(field, text)


@click.command()
@click.argument("field")
def unset(field: str) -> None:
    """Empty a field. Its text stays in its history and the log; see `forget`."""
    with unlock() as session:
        session.profile.delete_field(field)


@click.command()
@click.argument("field")
@click.option("--restore", type=click.IntRange(1), metavar="N", help="Set it to earlier value N.")
@json_option
def history(field: str, restore: int | None, as_json: bool) -> None:
    """List a field's earlier values, newest first."""
    with unlock() as session:
        earlier = session.profile.history(field)
        if restore:
            if restore > len(earlier):
                raise NotFound(f"{field} has {counted(len(earlier), 'earlier value')}.")
            session.profile.set_field(field, earlier[restore - 1].value, origin=Origin.RESTORED)
        elif as_json:
            terminal.show_json(
                [{"value": e.value, "until": e.replaced_at.isoformat()} for e in earlier]
            )
        else:
            for number, old in enumerate(earlier, 1):
                show(f"{number:3}  until {phrases.moment(old.replaced_at)}  {old.value}")


@click.command()
@click.argument("field")
@click.argument("rule", type=Choice(Sharing))
def share(field: str, rule: Sharing) -> None:
    """Say where a field may go. FIELD may also be sample:ID or tier:KEY."""
    with unlock() as session:
        session.profile.set_sharing(field, rule)


@click.command()
@json_option
def fields(as_json: bool) -> None:
    """List the 60 fields, with their rules and answers."""
    with unlock() as session:
        every = session.profile.load().fields
    if as_json:
        terminal.show_json(
            [
                {
                    "name": field.key,
                    "tier": field.spec.tier.key,
                    "question": field.spec.question,
                    "value": field.value,
                    "sharing": field.rule,
                    "origin": field.origin,
                    "evidence": field.evidence,
                    "reviewed": field.reviewed_at and field.reviewed_at.isoformat(),
                }
                for field in every
            ]
        )
        return
    for field in every:
        show(f"{field.key:24} {field.rule:9} {field.value or f'({field.spec.question})'}")


@click.command()
@click.option("--still-true", metavar="FIELD", multiple=True, help="Confirm an answer.")
def review(still_true: list[str]) -> None:
    """List the answers that are due another look. Change them with `set` or `unset`."""
    with unlock() as session:
        for name in still_true:
            session.profile.confirm_field(name)
        for field in filter(phrases.overdue, session.profile.load().filled):
            show(f"{field.key}: {field.value}")


@click.group()
def sample() -> None:
    """Keep samples of your own writing."""


@sample.command("add", context_settings=FREE_TEXT)
@click.option("--task", type=_SAMPLE_TASKS, required=True)
@click.option("--request", required=True, help="What the text was written to do.")
@click.option(
    "--share",
    "rule",
    type=Choice(Sharing),
    help="By default anywhere, or local if it is on a sensitive subject.",
)
@click.argument("text")
def add_sample(task: TaskType, request: str, rule: Sharing | None, text: str) -> None:
    """Add a sample and print its ID. A TEXT of - is read from standard input."""
    text = text_argument(text)
    with unlock() as session:
        sample_id = session.profile.add_sample(task, request, text, rule)
        show(str(sample_id))
        if rule is None:
            _say_kept_home(sample_id, session.profile.subjects_in(request, text))


def _say_kept_home(sample_id: int, subjects: tuple[Subject, ...]) -> None:
    if subjects:
        say(subject_phrases.kept_home(subjects))
        say(f"To let it go anywhere, run: aum share sample:{sample_id} anywhere")


@sample.command("list")
@json_option
def list_samples(as_json: bool) -> None:
    """List the samples."""
    with unlock() as session:
        samples = session.profile.load().samples
        subjects = {s.id: session.profile.subjects_in(s.request, s.text) for s in samples}
    if as_json:
        terminal.show_json(
            [
                {key: getattr(s, key) for key in ("id", "task", "request", "text", "sharing")}
                | {"subjects": subjects[s.id]}
                for s in samples
            ]
        )
        return
    for s in samples:
        show(f"{s.id:3} {s.task:22} {s.sharing:9} {phrases.one_line(s.text)}")
    for s in samples:
        if subjects[s.id] and s.sharing is Sharing.ANYWHERE:
            mentioned = subject_phrases.listed(subjects[s.id])
            say(f"Sample {s.id} seems to mention {mentioned}, and can go anywhere.")


@sample.command("edit")
@_sample_id
@click.option("--task", type=_SAMPLE_TASKS)
@click.option("--request")
@click.option("--text", help="- is read from standard input.")
def edit_sample(
    sample_id: int, task: TaskType | None, request: str | None, text: str | None
) -> None:
    """Change a sample."""
    with unlock() as session:
        old = next((s for s in session.profile.load().samples if s.id == sample_id), None)
        if old is None:
            raise NotFound(f"There is no sample {sample_id}.")
        added = session.profile.edit_sample(
            sample_id,
            task or old.task,
            old.request if request is None else request,
            old.text if text is None else text_argument(text),
        )
        _say_kept_home(sample_id, added)


@sample.command("remove")
@_sample_id
def remove_sample(sample_id: int) -> None:
    """Delete a sample."""
    with unlock() as session:
        session.profile.delete_sample(sample_id)


@click.command("import")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Print the changes and make none.")
@click.option("--loosen", is_flag=True, help="Also apply rules that are looser than yours.")
def import_model(file: str, dry_run: bool, loosen: bool) -> None:
    """Add a JSON or CSV model file to your model. At a terminal it asks first."""
    with unlock() as session:
        if file == "-":
            plan = session.transfer.plan(sys.stdin.buffer.read(limits.MODEL_FILE_BYTES + 1))
        else:
            plan = session.transfer.plan_file(Path(file))
        for note in plan.notes:
            say(note)
        tell = show if dry_run else say
        for line in phrases.changes(plan) + subject_phrases.kept_home_by(plan):
            tell(line)
        for line in phrases.rule_changes(plan, loosening=True):
            tell(line if loosen else f"Not applied without --loosen: {line}")
        if plan.empty:
            say("The file changes nothing.")
        elif not dry_run:
            if terminal.at_terminal():
                click.confirm("Make these changes?", abort=True, err=True)
            session.transfer.apply(plan, loosen=loosen)


@click.command("export")
@click.argument("file")
@click.option("--csv", "as_csv", is_flag=True, help="A sheet to fill in; implied by FILE.csv.")
def export_model(file: str, as_csv: bool) -> None:
    """Write your model, unencrypted. A FILE of - is standard output."""
    with unlock() as session:
        sheet = as_csv or file.lower().endswith(".csv")
        text = session.transfer.as_csv() if sheet else session.transfer.as_json()
        terminal.export(session, file, [text])


COMMANDS = (set_field, unset, history, share, fields, review, sample, import_model, export_model)
