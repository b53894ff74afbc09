import json
from importlib import resources

import numpy as np
import pytest
from click.testing import CliRunner

from aum_core.domain.tasks import Route, TaskType
from aum_core.inference.classifier import WEIGHTS_FILE, Classifier
from aum_core.inference.instruction import instruction_of
from aum_models import evaluate, sentences
from aum_models.figures import report

UNSEEN = [
    ("ask Priya for three more days on the survey", "communication"),
    ("tell mum i'll be late", "communication"),
    ("decline politely", "communication"),
    ("The heating broke on Sunday. Nobody came. Write to the agency about it.", "communication"),
    ("a bio for my allotment blog, I'm a retired vet", "self_presentation"),
    ("cover letter for a library job", "self_presentation"),
    ("give Ola feedback on her grant draft", "relational_evaluative"),
    ("My brother keeps mocking my job. How do I handle him?", "relational_evaluative"),
    ("plan two days in Ghent for me", "planning_decision"),
    ("should I keep the van or get a bike", "planning_decision"),
    ("explain radar to a 10 year old", "explanatory"),
    ("what is a bond yield, in simple terms", "explanatory"),
    ("write a poem about a heron", "creative"),
    ("names for a tortoise", "creative"),
    ("what is a bond yield", "factual"),
    ("how many km is 26 miles", "factual"),
    ("Ida has 9 pears and gives Bo a third. How many does she keep?", "factual"),
]


@pytest.fixture(scope="module")
def route(embedder):
    classifier = Classifier()

    def route(text):
        instruction = instruction_of(text)
        return classifier.route(instruction, embedder.encode(instruction))

    return route


def test_weights_are_not_stale(embedder):
    path = resources.files("aum_models").joinpath(WEIGHTS_FILE)
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        recorded = str(stored["embedder"]), str(stored["sentences"])
    assert recorded == (embedder.identity, sentences.digest()), "run python -m aum_models.train"


def test_no_sentence_is_repeated_or_used_as_a_test():
    texts = [text.lower() for text, _ in sentences.labelled() + UNSEEN]
    assert len(set(texts)) == len(texts)


def test_weights_fit_the_sentences(route):
    """Fails when the features have changed since the weights were trained."""
    rows = [row for row in sentences.labelled() if row[1] != sentences.UNREADABLE][::10]
    assert np.mean([route(text).task == label for text, label in rows]) > 0.97


@pytest.mark.parametrize(("text", "task"), UNSEEN)
def test_routes(route, text, task):
    assert route(text).task == task


@pytest.mark.parametrize(
    "paste",
    ["What is the capital of Chad?", "Roses are red\nviolets are blue", "Day 1: Rome\nDay 2: Pisa"],
)
@pytest.mark.parametrize("layout", ["reply to this:\n{}", "{}\n\nreply to this", 'reply to "{}"'])
def test_pasted_text_does_not_decide(route, layout, paste):
    assert route(layout.format(paste)).task is TaskType.COMMUNICATION


@pytest.mark.parametrize(
    "text",
    [
        "tell Zoë and François I'll be late 🙏",
        "email 王伟 to ask for the signed contract",
        "write a poem about Reykjavík 🌋",
        "what is 12 * 31",
    ],
)
def test_sure_of_english_with_names_emoji_or_numbers(route, text):
    assert route(text).sure


@pytest.mark.parametrize(
    "text",
    [
        "Escribe un poema sobre el otoño",
        "Wie hoch ist die Zugspitze?",
        "demande à Claire si elle vient demain",
        "Какая столица Перу?",
        "ሰላም እንዴት ነህ",
        "请帮我写一首诗",
        "wqpoe zmxnc laksjd",
        "🙂🙂",
        "?!",
        "\u200b",
    ],
)
def test_unsure_of_what_it_cannot_read(route, text):
    routed = route(text)
    assert not routed.sure
    assert 0 < routed.confidence <= 1


def test_a_factual_route_for_a_complex_request_is_wrong_in_both_figures():
    truths = [TaskType.CREATIVE, TaskType.CREATIVE, TaskType.FACTUAL]
    routes = [
        Route(TaskType.FACTUAL, 0.4, sure=False),
        Route(TaskType.CREATIVE, 0.9, sure=True),
        Route(TaskType.FACTUAL, 0.9, sure=True),
    ]
    counts = [line.split("(")[1] for line in report(truths, routes).splitlines()[:5]]
    assert counts == ["2 of 3)", "1 of 2)", "1 of 3)", "2 of 2)", "0 of 1)"]


def test_evaluate_scores_a_file(models, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluate, "Reader", lambda cache: models._reader())
    path = tmp_path / "requests.jsonl"
    path.write_text(json.dumps({"text": "write a sonnet", "task_type": "creative"}) + "\n\n")
    result = CliRunner().invoke(evaluate.main, [str(path)])
    assert result.exit_code == 0
    assert "100.0%" in result.output


@pytest.mark.parametrize("line", ["{", "[]", '{"text": "hi", "task_type": "other"}'])
def test_evaluate_names_a_bad_line(tmp_path, line):
    path = tmp_path / "requests.jsonl"
    path.write_text(line)
    result = CliRunner().invoke(evaluate.main, [str(path)])
    assert result.exit_code == 1
    assert "Line 1" in result.output
