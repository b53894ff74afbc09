"""Requests in other languages, on some that the router was not trained on."""

import json
from importlib import resources
from pathlib import Path

import numpy as np
import pytest

from aum_core.domain.tasks import TaskType
from aum_core.inference.foreign_router import WEIGHTS_FILE
from aum_models import sentences

_FILE = Path(__file__).parents[1] / "benchmarks" / "foreign_requests.jsonl"
HELD_OUT = [json.loads(line) for line in _FILE.read_text("utf-8").splitlines()]


def test_weights_are_not_stale(embedder):
    path = resources.files("aum_models").joinpath(WEIGHTS_FILE)
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        recorded = str(stored["embedder"]), str(stored["sentences"])
    expected = (embedder.identity, sentences.digest(sentences.foreign()))
    assert recorded == expected, "run python -m aum_models.train_foreign"


def test_no_sentence_is_repeated_or_used_as_a_test():
    texts = [text for text, _ in sentences.foreign()] + [row["text"] for row in HELD_OUT]
    assert len({text.casefold() for text in texts}) == len(texts)


def test_personal_requests_get_a_voice_and_plain_questions_nothing(models):
    right = {False: [], True: []}
    for row in HELD_OUT:
        route, plain = models.route(row["text"]), TaskType(row["task_type"]).simple
        assert plain or not route.question, row["text"]
        right[plain].append(route.task.simple == plain)
    assert np.mean(right[False]) >= 0.95
    assert np.mean(right[True]) >= 0.85


@pytest.mark.parametrize("text", ["wqpoe zmxnc laksjd", "🙂🙂", "ሰላም እንዴት ነህ"])
def test_what_it_cannot_read_is_never_a_sure_question(models, text):
    route = models.route(text)
    assert not route.question
    assert not (route.sure and route.task.simple)
