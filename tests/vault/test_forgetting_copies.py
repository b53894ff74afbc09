"""Forgetting reaches the copies of an item that had their details replaced, and no other text."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.disclosures import LogFilter
from aum_core.domain.errors import NotFound
from aum_core.domain.profile import Sharing
from aum_core.domain.saved_work import SavedWork
from aum_core.domain.tasks import Form, TaskType
from aum_core.vault.copies import Original, erased
from tests.support.people import PASSPHRASE, approve, prepare, send
from tests.vault.test_forgetting import places

FIELD = "I wrangle quokkas with Zbigniew, who rings 07700 900123 about the jabberwock."
TELLING = ("wrangle", "quokkas", "Zbigniew", "900123", "jabberwock")
WITHOUT_IT = {"dropped": frozenset({"interests"})}


def traces(access, words=TELLING):
    return [w for w in words for pages in places(access) if w.lower().encode() in pages.lower()]


def send_disguised(session, real, invented):
    """Send the samples with an invented name in place of a real one."""
    outbound = prepare(session, mask=False, **WITHOUT_IT).outbound
    items = tuple(replace(i, text=i.text.replace(real, invented)) for i in outbound.items)
    body = outbound.body.replace(real, invented)
    disguised = replace(outbound, items=items, body=body, in_clear=())
    return session.drafting.send(approve(session, disguised))


@pytest.fixture(autouse=True)
def _model(request):
    if "session" in request.fixturenames:
        session, server = map(request.getfixturevalue, ("session", "server"))
        session.destinations.add(server.destination())
        session.settings.change(names=["Zbigniew"])
        session.profile.set_field("interests", FIELD)


def forget(session, item="interests"):
    session.settings.change(names=[])
    return session.forgetting.forget(item)


WAYS = {
    "as an item": lambda s: send(s, pinned=("interests",), mask=True),
    "in a request": lambda s: send(s, f"tell Sam: {FIELD} Be brief.", mask=True, **WITHOUT_IT),
    "in pasted text": lambda s: send(
        s, "agree", form=Form.REPLY, material=FIELD, mask=True, **WITHOUT_IT
    ),
    "in an edited draft": lambda s: send(
        s, "shorter", follows=send(s, **WITHOUT_IT).id, draft=f"hi. {FIELD}", mask=True
    ),
}


@pytest.mark.parametrize("withheld", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_a_masked_copy_goes_from_the_log_and_the_backups(access, session, server, way, withheld):
    if withheld and way != "as an item":
        session.profile.set_sharing("interests", Sharing.LOCAL)
    entry = WAYS[way](session)
    assert "900123" not in entry.body
    send(session, "warmer", follows=entry.id)
    assert forget(session).entries >= 2
    assert traces(access) == []
    assert "[forgotten]" in session.disclosures.get(entry.id).body or withheld
    assert session.disclosures.get(entry.id).digest == ""
    session.backups.verify()


def test_the_rest_of_the_request_and_its_details_stay(session):
    entry = send(
        session, f"ring Zbigniew on 020 7946 0018. {FIELD} Be brief.", mask=True, **WITHOUT_IT
    )
    forget(session)
    after = session.disclosures.get(entry.id)
    assert after.request == "ring Zbigniew on 020 7946 0018. [forgotten]. Be brief."
    assert "ring [NAME_1] on [PHONE_1]. [forgotten]. Be brief." in after.body
    assert {detail.text for detail in after.hidden} == {"Zbigniew", "020 7946 0018"}


def test_details_in_the_clear_and_always_let_go_are_reached(access, session):
    for detail in ("Zbigniew", "Leeds"):
        session.destinations.set_let_go("Server", detail, True)
    outbound = prepare(session, pinned=("interests",), mask=False).outbound
    name = Finding(FindingKind.NAME, "Zbigniew", "[NAME_1]")
    entry = session.drafting.send(approve(session, replace(outbound, in_clear=(name,))))
    session.saved_work.keep(SavedWork(draft=f"so. {FIELD}", entry=entry.id))
    forget(session)
    assert traces(access) == []
    assert session.destinations.get("Server").let_go == {"leeds"}
    assert session.disclosures.exposure("Server").details == {"name": 1}
    assert session.disclosures.page(LogFilter("so. [forgotten]")) == [
        session.disclosures.get(entry.id)
    ]


def test_a_sample_with_invented_names_goes_with_the_draft_that_echoed_it(access, session, server):
    session.profile.delete_field("interests")
    text = "Ysolde, the gimbal is fettled. ta"
    session.profile.add_sample(TaskType.COMMUNICATION, "say it is ready", text)
    for invented in ("Marta", "Nell"):
        server.chunks = [text.replace("Ysolde", invented)]
        send_disguised(session, "Ysolde", invented)
    session.profile.delete_sample(1)
    assert forget(session, "sample:1").entries == 2
    assert traces(access, ("Ysolde", "gimbal", "fettled")) == []


@pytest.mark.parametrize("removed", [False, True])
def test_a_field_goes_from_a_disguised_sample_that_quoted_it(session, removed):
    session.profile.add_sample(TaskType.COMMUNICATION, "explain", f"well. {FIELD} see you at six")
    entry = send_disguised(session, "Zbigniew", "Tom Hale")
    if removed:
        session.profile.delete_sample(1)
    forget(session)
    after = session.disclosures.get(entry.id)
    assert after.items[0].text == "well. [forgotten]. see you at six"
    assert "quokkas" not in after.body


@pytest.mark.parametrize("earlier", ["quokkas", "I wrangle quokkas"])
def test_an_earlier_answer_inside_a_later_one_leaves_no_end_behind(access, session, earlier):
    session.profile.set_field("interests", earlier)
    send(session, f"tell Sam: {FIELD}", pinned=("interests",), mask=True)
    forget(session)
    assert traces(access) == []


def test_an_item_that_is_merely_alike_keeps_its_record(session):
    session.profile.set_field("greetings", "I usually open a message to a friend with hi.")
    session.profile.set_field("sign_offs", "I usually close a message to a friend with ta.")
    entry = send(session, pinned=("greetings", "sign_offs"), mask=False)
    forget(session, "greetings")
    assert (
        "I usually close a message to a friend with ta." in session.disclosures.get(entry.id).body
    )


def test_a_field_that_went_as_one_placeholder_takes_no_others_with_it(session):
    session.profile.set_field("interests", "07700 900123")
    send(session, pinned=("interests",), mask=True)
    other = send(session, "ring 020 7946 0018", mask=True, **WITHOUT_IT)
    assert forget(session).entries == 1
    assert session.disclosures.get(other.id) == other


@pytest.mark.parametrize("by_name", [True, False])
def test_a_removed_sample_that_was_never_sent_leaves_the_backups(access, session, by_name):
    session.profile.add_sample(TaskType.COMMUNICATION, "say it", "the gimbal is fettled")
    session.close()
    with access.unlock(PASSPHRASE) as again:
        again.profile.delete_sample(1)
        assert traces(access, ("gimbal",)) == ["gimbal"]
        assert again.forgetting.removed_samples() == ["sample:1"]
        again.forgetting.forget(
            "sample:1"
        ) if by_name else again.forgetting.forget_removed_samples()
        assert traces(access, ("gimbal",)) == []
        with pytest.raises(NotFound, match="no removed sample"):
            again.forgetting.forget_removed_samples()


@given(
    st.lists(st.sampled_from(["ab", "cd", "éf", "gh", "王"]), min_size=2, max_size=12).flatmap(
        lambda words: st.tuples(st.just(words), st.sets(st.sampled_from(range(1, len(words)))))
    )
)
def test_any_masking_of_a_text_leaves_no_word_behind(case):
    words, hidden = case
    # A run of hidden words becomes one placeholder.
    masked = " ".join(
        "[NAME_1]" if at in hidden else word
        for at, word in enumerate(words)
        if not {at, at - 1} <= hidden
    )
    text = f"before, {masked}. after"
    left = erased(text, Original(" ".join(words)).masked_copies(text))
    assert left.replace(" [NAME_1]", "") == "before, [forgotten]. after"


def test_a_draft_that_repeats_a_rewording_with_its_details_back_is_erased(access, session, server):
    edits = {"interests": "I restore zeppelins with Nerys Pugh at weekends."}
    server.chunks = ["I restore zeppelins with [NAME_1] [SURNAME_1] at weekends."]
    entry = send(session, "say what I do", task="communication", pinned=("interests",), edits=edits)
    assert entry.draft == edits["interests"]
    forget(session)
    assert traces(access, ("zeppelins", "Nerys", "Pugh")) == []


def test_the_real_text_of_a_removed_sample_that_only_went_disguised(access, session):
    text = "Nerys, the gimbal is fettled and the invoice for it went out this morning."
    first = send(session, **WITHOUT_IT)
    session.saved_work.keep(SavedWork(draft=text, entry=first.id))
    session.profile.add_sample(TaskType.COMMUNICATION, "say it is ready", text, Sharing.ANYWHERE)
    assert "Nerys" not in send(session, **WITHOUT_IT).body
    session.profile.delete_sample(1)
    forget(session, "sample:1")
    assert traces(access, ("Nerys", "gimbal")) == []


def test_another_request_that_reads_the_same_with_placeholders_stays(access, session):
    session.profile.set_field("interests", "I work at Brambleworth Logistics.")
    carried = send(session, pinned=("interests",))
    other = send(session, "tell Sam that I work at Halloway Foods now", **WITHOUT_IT)
    assert all("I work at [ORGANISATION_1]" in entry.body for entry in (carried, other))
    forget(session)
    assert session.disclosures.get(other.id) == other
    assert "I work at" not in session.disclosures.get(carried.id).body
    assert traces(access, ("Brambleworth",)) == []
