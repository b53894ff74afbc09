"""The commands for the library, people and cards, run as a script would run them."""

import json

from tests.support import voices
from tests.support.voices import CLIENTS, ME, address_of


def test_from_a_mailbox_to_a_draft_for_one_person(aum, session, server, tmp_path):
    session.destinations.add(server.destination())
    mailbox = voices.write_voices(tmp_path / "sent.mbox", 3)
    assert "needs --accept" in aum("learn", mailbox, "--keep", code=2).stderr
    aum("learn", mailbox, "--me", ME, "--accept")
    assert session.library.count() == 0
    said = aum("learn", mailbox, "--me", ME, "--accept", "--keep").stderr
    assert "Kept 29 new messages." in said
    assert {
        "name": CLIENTS[1],
        "addresses": [address_of(CLIENTS[1])],
        "messages": 3,
        "audience": "Formal",
        "language": "en",
    } in json.loads(aum("people", "--json").stdout)

    asked = ("say that I am late", "--to", "Server", "--for", address_of(CLIENTS[1]), "--json")
    preview = json.loads(aum("preview", *asked).stdout)
    assert (preview["person"], preview["audience"]) == (CLIENTS[1], "Formal")
    assert preview["fields"] == []
    card = json.loads(aum("card", "show", "formal", "--json").stdout)
    assert [s["text"] for s in preview["samples"]] == [m["text"] for m in card["messages"]] != []
    draft = json.loads(aum("draft", *asked, "--approve", preview["digest"]).stdout)
    assert draft["draft"].endswith(voices.SIGNATURE)
    assert server.bodies == [preview["body"].encode()]


def test_changing_people_cards_and_the_library(aum, voiced):
    aum("audience", "rename", "Formal", "Clients")
    aum("people", "move", "Remy", "Clients")
    aum("people", "edit", "Remy", "--sign-off", "Best,")
    remy = voiced.people.get("Remy")
    assert (remy.audience, remy.greeting, remy.ending.sign_off) == ("Clients", "Hi Remy,", "Best,")
    shown = aum("preview", "tell Remy that I am late", "--to", "Server").stdout
    assert "For:   To Remy Castellan, in your Clients voice" in shown

    (found,) = json.loads(aum("library", "--search", "biopsy", "--json").stdout)
    aum("library", "delete", found["id"])
    assert "fits" in aum("forget", "person:Tom", code=1).stderr
    aum("forget", "person:Tom Oyelaran")
    assert voiced.library.count() == 56 - 1 - 6
    assert "Casual: 13 messages to 2 people" in aum("audience", "list").stdout
