"""Store a vault of the current format, with a record of all that it holds.

Run `python -m tests.vaults.make` once, in the commit that adds a format.
"""

import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aum_core import bundled
from aum_core.domain.audiences import Audience
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.mailboxes import Mailbox
from aum_core.domain.origins import Caller, PreviewOrigin
from aum_core.domain.people import Ending
from aum_core.domain.profile import Sharing
from aum_core.domain.saved_work import InterruptedText
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import Form
from aum_core.domain.trials import BlindDraft
from aum_core.services.access import Access
from aum_core.vault.migrations import current_format
from tests.support.people import PASSPHRASE, TERSE, approve, fill_example, prepare, send
from tests.support.servers import ChatServer, json_reply
from tests.support.voices import ME, write_voices


def contents(session):
    """Everything in a vault, as the services give it."""
    profile = session.profile.load()
    desk = session.saved_work.load()
    everything = {
        "fields": {f.key: [f.value, f.sharing, f.reviewed_at] for f in profile.fields},
        "origins": {f.key: [f.origin, f.evidence] for f in profile.fields},
        "audiences": [asdict(audience) for audience in session.audiences.all()],
        "learning": {
            table: session._database.query(f"SELECT * FROM {table}")
            for table in ("habits", "edits", "dismissals", "trials")
        },
        "samples": [asdict(sample) for sample in profile.samples],
        "history": {
            f.key: [asdict(e) for e in session.profile.history(f.key)] for f in profile.fields
        },
        "desk": {"request": desk.request, "draft": desk.draft, "material": desk.material},
        "interrupted": [asdict(kept) for kept in session.saved_work.interrupted()],
        "mailboxes": [asdict(mailbox) for mailbox in session.mailboxes.all()],
        "library": [asdict(message) for message in session.library.page(size=1_000)],
        "people": [asdict(person) for person in session.people.all()],
        "cards": [asdict(card) for card in session.cards.all()],
        "tier_sharing": profile.tier_sharing,
        "settings": asdict(session.settings.load()),
        "destinations": [asdict(to) for to in session.destinations.all()],
        "api_keys": session._database.query("SELECT name, api_key FROM destinations"),
        "log": [asdict(entry) for entry in session.disclosures.entries()],
        "exposure": {name: asdict(e) for name, e in session.disclosures.exposures().items()},
    }
    return json.loads(
        json.dumps(everything, default=lambda v: sorted(v) if isinstance(v, frozenset) else str(v))
    )


def live_a_little(session, server):
    fill_example(session)
    session.profile.set_field("languages", "English, français, 日本語, العربية 🙂")
    session.profile.delete_field("myers_briggs_type")
    session.profile.set_sharing("interests", Sharing.NEVER)
    session.profile.set_sharing("tier:CrossShell", Sharing.NEVER)
    session.profile.set_sharing("sample:4", Sharing.LOCAL)
    session.settings.change(k=7, redundancy=0.3, selector="afsa", names=["Priya"])
    session.destinations.add(server.destination(cap=15), "not-a-real-key")
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    session.destinations.set_exception("Server", "core_values", True)
    session.destinations.set_exception("Server", "greetings", False)
    session.destinations.set_word_cap("Server", 900)
    session.destinations.set_hiding("Clipboard", False)
    session.destinations.set_let_go("Server", "Leeds", True)
    session.disclosures.erase(send(session, "tell Sam that I am late").id)
    send(session, mask=True, allowed_once=("fear_map",))
    send(session, "what is the capital of Peru?")
    plain = prepare(session, "tell Ines that I am late", mask=False).outbound
    ines = Finding(FindingKind.NAME, "Ines", "[NAME_1]")
    session.drafting.send(approve(session, replace(plain, in_clear=(ines,), hiding=False)))
    send(session, to="Clipboard")
    session.audiences.save(Audience("Family", ("sample:2", "interests"), "Server"))
    reply = send(session, "say yes", form=Form.REPLY, material="Coming on Sunday?")
    session.coaching.note_edit(send(session, "shorter", follows=reply.id, draft="my edit"), "ok")
    session.coaching.dismiss(bundled.fields()["greetings"])
    learned = session.learning.study("\n---\n".join(TERSE * 6), ())
    session.learning.accept(learned.study.suggestions[0])
    session.learning.keep_habits(learned.study.habits)
    session.trials.record(session.trials.prepare("Server"), BlindDraft("", Mode.VOICE))
    session.saved_work.keep(
        replace(session.saved_work.load(), request="an unsent request", draft="unused")
    )
    server.reply = json_reply(429, {"error": {"message": "slow down"}})
    send(session)


def keep_a_library(session):
    with TemporaryDirectory() as folder:
        session.library.add([write_voices(Path(folder, "sent.mbox"), 2)], [ME])
    session.mailboxes.save(Mailbox(ME, "imap.example.org"), "not a real password")
    session.cards.accept("Formal")
    session.cards.strike("Formal", session.cards.get("Formal").messages[0].id)
    session.people.edit("Remy", "Remy Castellan", "Morning Remy,", Ending("Best,", "Ines"))
    entry = send(session, "tell Harriet that I am late")
    session.coaching.note_edit(entry, f"{entry.draft}!")
    session.forgetting.forget("person:Zuzana")


def take_calls(session):
    box = Caller("Chromium (mail.example.org)", "Remy")
    send(session, "say yes", origin=PreviewOrigin.EXTENSION, caller=box)
    to = session.assistants.set_apart("Example Chat").name
    send(session, "say no", to, origin=PreviewOrigin.ASSISTANT, caller=Caller("Example Chat"))
    session.settings.change(review_drafts=True)
    session.saved_work.keep_interrupted(InterruptedText("Add a sample", (("Words", "half a"),)))


if __name__ == "__main__":
    folder = Path(__file__).parent / f"format-{current_format()}"
    session, code = Access(folder).create(PASSPHRASE)
    with session, ChatServer() as server:
        live_a_little(session, server)
        server.reply = None
        keep_a_library(session)
        take_calls(session)
        server.chunks = ["Sure! Here's a draft:\n\nSubject: Late\n\nrunning late"]
        send(session, "tell Sam that I am late")
        record = {"recovery_code": code, "contents": contents(session)}
    (folder / "expected.json").write_text(json.dumps(record, indent=1) + "\n")
    shutil.rmtree(folder / "backups")
    (folder / "keys.lock").unlink(missing_ok=True)
