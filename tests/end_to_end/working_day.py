"""A day's work with a marker in every kind of secret. `test_nothing_in_the_clear` runs it."""

import json

from aum_core.domain.destinations import Destination, Kind
from aum_core.services.keys import new_recovery_code
from tests.support import tour
from tests.support.people import PASSPHRASE, fill_marked, prepare
from tests.support.servers import json_reply
from tests.support.voices import ME, mail


def test_a_working_day(ui, session, server, aum, tiny_gguf, tmp_path):
    fill_marked(session)
    session.destinations.update("Server", session.destinations.get("Server"), "MARKKEYZ")
    session.destinations.add(Destination("Tiny", Kind.GGUF, model=str(tiny_gguf)))
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    print(json.dumps({"data key": session._database.key.hex()}))
    assert len(list(tour.regular(ui, server, tmp_path))) > 30

    mailbox = tmp_path / "sent.mbox"
    mailbox.write_bytes(b"".join(mail(n, "Markpersonz Lee", f"MARKMAILZ {n}") for n in range(3)))
    session.library.add([mailbox], [ME])
    mailbox.unlink()
    assert session.library.count() == 3

    server.chunks = ["MARKDRAFTZ"]
    ui.write()
    ui.click("New")
    page = ui.send("tell Sam about MARKREQUESTZ")
    ui.type("Draft", "MARKEDITZ")
    ui.click("Copy")
    ui.choose("Writer", "Clipboard")
    ui.send(None)
    ui.choose("Writer", "Tiny")
    ui.choose("Kind of request", "Simple question")
    ui.send(None, wait=False)
    ui.until(lambda: page.draft.text.value() not in ("", "MARKEDITZ"))
    ui.window.report(RuntimeError("MARKFAULTZ"))
    assert "MARKFAULTZ" not in ui.words()
    ui.window.lock()
    ui.settle()

    aum("set", "fear_map", "-", stdin="MARKCOMMANDZ")
    server.reply = json_reply(400, {"error": {"message": "refused MARKECHOZ"}})
    digest = prepare(session, "tell MARKSCRIPTZ no").outbound.digest
    aum("draft", "-", "--to", "Server", "--approve", digest, stdin="tell MARKSCRIPTZ no", code=1)
    assert b"MARKSCRIPTZ" in server.bodies[-1]
    aum("backup", tmp_path / "day.aumbackup")
    aum("forget", "interests")
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    aum("check")
