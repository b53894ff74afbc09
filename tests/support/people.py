"""Models to test with, and the short way to send."""

from aum_core import bundled
from aum_core.domain.outbound import Brief
from aum_core.domain.tasks import TaskType

REQUEST = "ask Priya for three more days on the survey"
PASSPHRASE = "correct horse battery staple"
TERSE = [
    "sam. can you run tuesday? on a course. i'll take next week. ta",
    "jo. can't do thursday, visitors. lunch sunday? ta",
    "thanks for the parcel. all sorted now. ta",
]


def marker(name):
    return f"MARK{name.replace('_', '').upper()}Z"


def fill_example(session):
    session.transfer.apply(session.transfer.plan(bundled.read("example_person.json")))


def fill_marked(session):
    """Every field holds its example sentence and a marker of its own.

    Hiding is turned off, since a marker that leaked would otherwise go as a placeholder, unseen.
    """
    with session._database.transaction():
        for provider in ("localhost", "clipboard"):
            session.destinations._providers.set_hiding(provider, False)
        for name, spec in bundled.fields().items():
            session.profile.set_field(name, f"{spec.example} {marker(name)}")
        for number, text in enumerate(TERSE, 1):
            session.profile.add_sample(
                TaskType.COMMUNICATION, f"message {number}", f"{text} {marker(f'sample{number}')}"
            )


def prepare(session, request=REQUEST, to="Server", **options):
    return session.drafting.prepare(Brief(request, to, **options))


def approve(session, outbound):
    return session.drafting.approve(outbound, outbound.digest)


def send(session, request=REQUEST, to="Server", **options):
    outbound = prepare(session, request, to, **options).outbound
    return session.drafting.send(approve(session, outbound), clipboard=lambda _: None)


def keys_of(preview):
    return [item.key for item in preview.outbound.items]
