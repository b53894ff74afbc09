import os
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import click
import numpy as np
import pytest
from click.testing import CliRunner

from aum_app.cli import studies, terminal
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import ApprovalVoid, InvalidInput, ModelMissing
from aum_core.services.destinations import LentWriter
from aum_core.services.models import EMBEDDER
from aum_core.studies.simulation import luar, materials
from aum_core.studies.simulation.judge import Judge, rating_in, slot_in
from aum_core.studies.simulation.materials import Reference
from aum_core.studies.simulation.measures import Measures
from aum_core.studies.simulation.plan import Plan, Size
from aum_core.studies.simulation.run import check_ready


def writer(model, kind=Kind.OPENAI):
    return LentWriter(Destination(f"{kind} {model}", kind, model=str(model)))


def plan_for(generator=None, judge=None, **options):
    return Plan(generator or writer("g"), judge or writer("j"), Path("out"), Size(), **options)


def test_the_people_are_spread_over_the_traits():
    people = materials.personas()
    signs = {tuple(z > 0 for z in person.traits.values()) for person in people}
    assert len(signs) == len({person.id for person in people}) == 16
    for trait in people[0].traits:
        scores = [person.traits[trait] for person in people]
        assert -2 <= min(scores) < -1
        assert 1 < max(scores) <= 2


def test_the_battery_is_the_size_of_the_papers():
    assert [len(materials.tasks(group)) for group in ("task", "simple")] == [6, 4]
    assert len(materials.instrument()) == 32


@pytest.mark.parametrize("judge", ["llama3", "Llama3:latest", "meta/llama3", "llama3.gguf"])
def test_the_judge_may_not_be_the_generator(judge):
    with pytest.raises(InvalidInput, match="same model"):
        plan_for(writer("llama3"), writer(judge, Kind.OLLAMA))


def test_model_files_are_told_apart_by_content(tmp_path):
    for name, content in {"a": b"GGUF1", "copy": b"GGUF1", "b": b"GGUF2"}.items():
        (tmp_path / name).write_bytes(content)
    a, copy, b = (writer(tmp_path / name, Kind.GGUF) for name in ("a", "copy", "b"))
    plan_for(a, b)
    with pytest.raises(InvalidInput, match="same model"):
        plan_for(a, copy)


def test_the_clipboard_is_refused():
    with pytest.raises(InvalidInput, match="clipboard"):
        plan_for(writer("", Kind.CLIPBOARD))


def test_a_missing_scipy_is_found_out_before_any_call(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(InvalidInput, match="`studies` extra"):
        check_ready()


@pytest.mark.parametrize(("answer", "approved"), [("y\n", True), ("n\n", False), ("\n", False)])
def test_at_a_terminal_the_plan_is_shown_and_only_yes_approves_it(answer, approved, monkeypatch):
    monkeypatch.setattr(terminal, "at_terminal", lambda: True)
    plan = plan_for(luar=True)
    ask = click.Command("ask", callback=lambda: print(studies._approval(plan, False)))
    done = CliRunner().invoke(ask, input=answer)
    assert "Make up to 8,000 calls?" in done.stderr
    assert "runs the code" in done.stderr
    assert (plan.digest in done.stdout) == approved
    assert isinstance(done.exception, ApprovalVoid) != approved


def test_the_judge_refuses_more_than_a_portrait():
    with pytest.raises(TypeError):
        Judge(None, materials.personas()[0], materials.tasks()[0], Reference("mine"), 0)


@pytest.mark.parametrize("reply", ["4", " **4**.", "Rating: 4/5", "4\n\nIt is terse.", "4 (close)"])
def test_ratings_that_can_be_read(reply):
    assert rating_in(reply) == 4


@pytest.mark.parametrize(
    "reply", ["", "0", "6", "45", "3.5", "-1", ".5", "3 or 4", "4/10", "1. It is short", "1 to 5"]
)
def test_ratings_that_cannot(reply):
    assert rating_in(reply) is None


def test_picks():
    assert list(map(slot_in, ["A", "b.", "Text C", "The answer is (D)"])) == [0, 1, 2, 3]
    unreadable = ["", "E", "A or B", "A good text", "Text A:\n<draft>", "Dear Dana"]
    assert set(map(slot_in, unreadable)) == {None}


def test_context_is_counted_with_the_generators_own_tokeniser(models, tiny_gguf, capfd):
    measures = Measures(plan_for(writer(tiny_gguf, Kind.GGUF)), models)
    assert measures.context_unit == "tokens"
    assert [measures.context_size(text) for text in ("", "Hello, world!")] == [0, 4]
    assert capfd.readouterr().err == ""


def test_context_is_counted_with_a_given_tokeniser(models):
    _, vocabulary = models._cache.verified(models.describe(EMBEDDER))
    assert Measures(plan_for(tokenizer=vocabulary), models).context_size("hi, you " * 200) == 600
    with pytest.raises(InvalidInput, match="tokenizer"):
        Measures(plan_for(tokenizer=Path(__file__)), models)


@pytest.fixture
def hub(monkeypatch):
    """Stands in for torch and transformers. It shows how they are called, not that LUAR works."""
    loads = []

    class Model:
        def eval(self):
            return self

        def __call__(self, input_ids, attention_mask):
            assert input_ids.shape == attention_mask.shape == (1, 1, 2)
            return input_ids[0]

    def tokenise(texts, **_):
        ids = np.array([[texts[0].count("a"), texts[0].count("t")]])
        return {"input_ids": ids, "attention_mask": np.ones_like(ids)}

    def loader(result):
        return SimpleNamespace(from_pretrained=lambda _, **terms: loads.append(terms) or result)

    library = SimpleNamespace(AutoModel=loader(Model()), AutoTokenizer=loader(tokenise))
    monkeypatch.setitem(sys.modules, "transformers", library)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(inference_mode=nullcontext))
    for name in ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_IMPLICIT_TOKEN"):
        monkeypatch.setenv(name, "0")
    return SimpleNamespace(library=library, loads=loads)


def test_luar_is_loaded_only_on_request_and_then_pinned(hub, models):
    assert "luar" not in Measures(plan_for(), models).names
    assert not hub.loads
    scores = Measures(plan_for(luar=True), models).likeness(Reference("aaatttt"), "a")
    assert scores["luar"] == pytest.approx(0.6)
    assert [(t["revision"], t["token"]) for t in hub.loads] == [(luar.REVISION, False)] * 2
    assert os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
    assert os.environ["HF_HUB_DISABLE_IMPLICIT_TOKEN"] == "1"


def test_nothing_stands_in_for_a_luar_that_does_not_load(hub, models, monkeypatch):
    hub.library.AutoModel = None
    with pytest.raises(ModelMissing, match="could not be loaded"):
        Measures(plan_for(luar=True), models)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(ModelMissing, match="`luar` extra"):
        Measures(plan_for(luar=True), models)
