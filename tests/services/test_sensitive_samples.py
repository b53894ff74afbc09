import json

import pytest

from aum_core import bundled
from aum_core.domain.learning import SampleOffer
from aum_core.domain.profile import Sharing
from aum_core.domain.subjects import Subject
from aum_core.domain.tasks import TaskType
from aum_core.services import reference
from aum_core.services.access import Access
from aum_core.services.learning import study_writing
from aum_core.services.models import Models
from tests.support.people import send

MESSAGE = TaskType.COMMUNICATION
ASK = "tell Sam I am late"
PLAIN = "sam, running late, start without me."
PROBATION = "sam, running late. i have to see my probation officer first."
DIAGNOSIS = "Hi Jo, I am sorry to say that my friend Ola got her diagnosis and it is not good. Al"


def only(session):
    (sample,) = session.profile.load().samples
    return sample


def model_file(text, **rule):
    sample = {"task": "communication", "request": ASK, "text": text, **rule}
    return json.dumps({"samples": [sample]}).encode()


def by_adding(session, text):
    session.profile.add_sample(MESSAGE, ASK, text)


def by_answering(session, text):
    session.profile.answer(reference.situations()[0], text)


def by_answering_again(session, text):
    by_answering(session, "no thanks")
    by_answering(session, text)


def by_editing(session, text):
    session.profile.edit_sample(session.profile.add_sample(MESSAGE, ASK, "hi"), MESSAGE, ASK, text)


def by_keeping_a_draft(session, text):
    session.coaching.keep_as_sample(send(session, ASK, task=MESSAGE), ASK, text)


def by_accepting_an_offer(session, text):
    session.learning.accept_offer(SampleOffer(MESSAGE, ASK, text, ()))


def by_importing(session, text):
    session.transfer.apply(session.transfer.plan(model_file(text)))


@pytest.mark.parametrize(("text", "rule"), [(PROBATION, Sharing.LOCAL), (PLAIN, Sharing.ANYWHERE)])
@pytest.mark.parametrize(
    "way_in",
    [
        by_adding,
        by_answering,
        by_answering_again,
        by_editing,
        by_keeping_a_draft,
        by_accepting_an_offer,
        by_importing,
    ],
)
def test_only_a_sensitive_sample_stays_home(session, server, way_in, text, rule):
    session.destinations.add(server.destination())
    way_in(session, text)
    assert only(session).sharing is rule
    entry = send(session, "tell Sam the boat is ready", task=MESSAGE, mask=False)
    assert (text in entry.body) is (rule is Sharing.ANYWHERE)


def test_the_request_counts_too(session):
    session.profile.add_sample(MESSAGE, "tell Sam that I was arrested", PLAIN)
    assert only(session).sharing is Sharing.LOCAL


@pytest.mark.parametrize("rule", Sharing)
def test_a_rule_that_the_user_gave_stands(session, rule):
    session.profile.add_sample(MESSAGE, ASK, PROBATION, rule)
    session.transfer.apply(session.transfer.plan(model_file(DIAGNOSIS, sharing=rule)))
    assert [sample.sharing for sample in session.profile.load().samples] == [rule, rule]


def test_a_loosened_sample_stays_loose_until_an_edit_brings_in_more(session):
    sample = session.profile.add_sample(MESSAGE, ASK, PROBATION, Sharing.ANYWHERE)
    reworded = PROBATION.replace("first", "today") + " ta"
    assert session.profile.edit_sample(sample, MESSAGE, ASK, reworded) == ()
    assert only(session).sharing is Sharing.ANYWHERE
    more = f"{reworded}. jon got arrested as well."
    assert session.profile.edit_sample(sample, MESSAGE, ASK, more) == (Subject.LEGAL,)
    assert only(session).sharing is Sharing.LOCAL


@pytest.mark.parametrize("rule", [Sharing.LOCAL, Sharing.NEVER])
@pytest.mark.parametrize("text", [PLAIN, DIAGNOSIS])
def test_an_edit_never_loosens(session, rule, text):
    sample = session.profile.add_sample(MESSAGE, ASK, PROBATION, rule)
    assert session.profile.edit_sample(sample, MESSAGE, ASK, text) == ()
    assert only(session).sharing is rule


def test_importing_a_stored_sample_again_leaves_its_rule(session):
    session.profile.add_sample(MESSAGE, ASK, PROBATION, Sharing.ANYWHERE)
    assert session.transfer.plan(model_file(PROBATION)).empty


def test_without_the_embedder_a_telling_phrase_still_keeps_it_home(tmp_path):
    with Access(tmp_path / "vault", Models(tmp_path / "none")).open_blank() as session:
        by_adding(session, PROBATION)
        assert only(session).sharing is Sharing.LOCAL


def test_nothing_that_aum_supplies_is_taken_for_sensitive(access):
    with access.open_example() as session:
        samples = session.profile.load().samples
        assert {sample.sharing for sample in samples} == {Sharing.ANYWHERE}
        texts = [(s.request, s.text) for s in samples]
        texts += [(situation.request, "") for situation in bundled.situations()]
        assert [pair for pair in texts if session.profile.subjects_in(*pair)] == []


def test_offers_leave_out_sensitive_texts_and_take_the_next_best(models):
    sensitive = [
        DIAGNOSIS,
        "Hi Jo, I cannot come on Friday because I have to see my probation officer. Al",
        "Hi Jo, my husband has been seeing another woman and I only found out today. Al",
    ]
    plain = [
        "Hi Jo, the boat is ready, so bring the oars and a flask down to the jetty. Al",
        "Hi Jo, could you send me the slides from the workshop when you have a minute? Al",
    ]
    report = study_writing("\n---\n".join(sensitive + plain), (), models=models)
    assert report.tally.used.total() == 5
    assert {offer.text for offer in report.study.offers} == set(plain)


def test_the_command_line_says_why_and_how_to_loosen(aum, session):
    session.profile.add_sample(MESSAGE, ASK, DIAGNOSIS, Sharing.ANYWHERE)
    add = ("sample", "add", "--task", "communication", "--request", ASK)
    added = aum(*add, PROBATION)
    assert added.stdout == "2\n"
    assert "legal trouble, so it stays on this device" in added.stderr
    assert "aum share sample:2 anywhere" in added.stderr
    assert aum(*add, "--share", "anywhere", PROBATION).stderr == ""
    edited = aum("sample", "edit", 3, "--text", "we are getting a divorce")
    assert "aum share sample:3 anywhere" in edited.stderr
    imported = aum("import", "-", stdin=model_file("i was arrested on monday").decode())
    assert "so it stays on this device" in imported.stderr
    listed = json.loads(aum("sample", "list", "--json").stdout)
    assert [(s["sharing"], s["subjects"]) for s in listed] == [
        ("anywhere", ["health"]),
        ("local", ["legal"]),
        ("local", ["relationships"]),
        ("local", ["legal"]),
    ]
    assert (
        aum("sample", "list").stderr == "Sample 1 seems to mention health, and can go anywhere.\n"
    )
