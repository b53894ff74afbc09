import gc
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib import resources

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_app import subject_phrases
from aum_core.details.subjects import SubjectDetector, sentence_spans
from aum_core.domain.subjects import Subject
from aum_core.inference.subject_scorer import WEIGHTS_FILE, SubjectScorer
from aum_core.services.models import EMBEDDER, Models
from aum_models.sentences import subjects
from tests.benchmarks.subjects import held_out

PLAIN = {
    "My friend Ola was diagnosed with lymphoma last week.": Subject.HEALTH,
    "we're behind on the rent again": Subject.MONEY,
    "I have to ring my probation officer first.": Subject.LEGAL,
    "i think she's having an affair": Subject.RELATIONSHIPS,
    "his dad and I are separating": Subject.RELATIONSHIPS,
    "im an atheist these days": Subject.BELIEFS,
    "Don’t tell anyone, but the shop is closing.": Subject.CONFIDENCE,
    "Between us, the new plan is hopeless.": Subject.CONFIDENCE,
}
UNCUED = {
    "the doctors found something on his liver": Subject.HEALTH,
    "I have no money left for the bills this month.": Subject.MONEY,
    "the police took my son away last night": Subject.LEGAL,
    "My husband has been seeing another woman.": Subject.RELATIONSHIPS,
}
EVERYDAY = [
    "the invoice is attached",
    "sick of this printer",
    "legal has approved the contract",
    "my account was charged twice",
    "dinner with my wife",
    "Between us we ate three pizzas.",
    "tell Sam the boat is ready",
]


@pytest.fixture(scope="module")
def detector(models):
    return models._subjects()


def found(detector, text):
    return [(text[each.start : each.end], each.subject) for each in detector.find(text)]


@pytest.mark.parametrize(("text", "subject"), PLAIN.items())
def test_a_telling_phrase_is_found_with_or_without_the_embedder(detector, text, subject):
    for each in (detector, SubjectDetector()):
        for cased in (text, text.lower(), text.upper()):
            assert found(each, cased) == [(cased, subject)]


@pytest.mark.parametrize(("text", "subject"), UNCUED.items())
def test_the_embedder_finds_what_no_phrase_tells(detector, text, subject):
    assert found(SubjectDetector(), text) == []
    assert found(detector, text) == [(text, subject)]


@pytest.mark.parametrize("text", EVERYDAY)
def test_everyday_talk_is_left_alone(detector, text):
    assert detector.find(text) == SubjectDetector().find(text) == []


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Attached are the slides, sorry for the delay, my divorce took up May.", "relationships"),
        ("Just between us, the numbers for the Denver office are being restated.", "confidence"),
        (
            "The quarterly report and the slides are late because I had a kidney infection.",
            "health",
        ),
    ],
)
def test_business_does_not_drown_out_a_clause(detector, text, subject):
    assert found(detector, text) == [(text, subject)]


def test_a_doubtful_sentence_is_not_pointed_out_but_may_be_sensitive(detector):
    doubtful = "The slides are done. I have been meeting the wrong sort of men."
    assert (detector.find(doubtful), detector.may_be_sensitive(doubtful)) == ([], True)
    assert not detector.may_be_sensitive("The slides are done. See you at the market.")


def test_a_general_question_is_about_nobody(detector):
    assert detector.find("Who discovered insulin?") == []


def test_a_sentence_of_wrapped_mail_is_found_whole(detector):
    sentence = "I am sorry to say that after a long wait my father was diagnosed\r\nwith a tumour."
    text = f"Hi Jo,\r\n\r\nThe boat is ready. {sentence} See you on Friday.\r\nAl"
    assert found(detector, text) == [(sentence, Subject.HEALTH)]


def test_a_line_of_chat_is_a_sentence(detector):
    text = "omw 😀\nbtw jon got arrested\nwant chips"
    assert found(detector, text) == [("btw jon got arrested", Subject.LEGAL)]


@pytest.mark.parametrize("before", range(0, 60, 7))
def test_a_clause_is_found_anywhere_in_a_run_on_sentence(detector, before):
    filler = ["and", "then", "we", "took", "the", "boat", "round", "the", "point"] * 10
    text = " ".join([*filler[:before], "i have to see my probation officer", *filler[:before]])
    assert found(detector, text) == [(text, Subject.LEGAL)]


@given(st.lists(st.sampled_from([*PLAIN, ".", " ", "\n", "> ", "\ud800", "\0"]) | st.text()))
def test_sentences_are_in_order_and_leave_out_only_space(detector, pieces):
    text = "".join(pieces[:6])
    spans = list(sentence_spans(text))
    assert "".join("".join(text[a:b] for a, b in spans).split()) == "".join(text.split())
    assert {(each.start, each.end) for each in detector.find(text)} <= set(spans)


def test_threads_get_the_same_answers(detector, embedder):
    texts = [*PLAIN, *UNCUED, *EVERYDAY] * 3
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(SubjectDetector(SubjectScorer(embedder)).find, texts))
    assert answers == [detector.find(text) for text in texts]


def test_a_sentence_is_scored_once_and_its_text_is_not_kept(embedder, monkeypatch):
    scorer, calls = SubjectScorer(embedder), []
    chances = scorer.chances
    monkeypatch.setattr(scorer, "chances", lambda text: calls.append(1) or chances(text))
    detector = SubjectDetector(scorer)
    detector.find("Zorblat is in hospital.")
    assert detector.find("Zorblat is in hospital. I will visit on Sunday.")
    assert len(calls) == 2
    assert "zorblat" not in repr(gc.get_referents(*vars(detector).values())).lower()


def test_it_is_reduced_only_until_the_embedder_comes(models, tmp_path):
    bare = Models(tmp_path)
    assert bare._subjects().reduced
    assert bare._subjects().find("my probation officer rang")
    shutil.copytree(models.path(EMBEDDER).parent, tmp_path / "copy")
    bare.install(EMBEDDER, folder=tmp_path / "copy")
    assert not bare._subjects().reduced


def test_the_weights_match_the_sentences_and_the_embedder(embedder):
    with (resources.files("aum_models") / WEIGHTS_FILE).open("rb") as file, np.load(file) as stored:
        recorded = (str(stored["embedder"]), str(stored["sentences"]))
    advice = "run python -m aum_models.train_subjects"
    assert recorded == (embedder.identity, subjects.digest()), advice


def test_no_held_out_sentence_is_trained_on():
    trained = {text.lower().strip(".") for text, _ in subjects.labelled()}
    unseen = {text.lower().strip(".") for texts in held_out().values() for text in texts}
    assert not trained & unseen


def test_subjects_are_listed_once_each():
    assert set(subject_phrases.SUBJECTS) == set(Subject)
    twice = [Subject.HEALTH, Subject.LEGAL, Subject.HEALTH]
    assert subject_phrases.listed(twice) == "health and legal trouble"
