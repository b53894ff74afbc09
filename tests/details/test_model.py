"""The finder's model, missing, damaged and whole."""

import shutil
from importlib import resources

import numpy as np

from aum_core.inference.tagger import WEIGHTS_FILE
from aum_core.services.models import EMBEDDER, FINDER, Models
from aum_models import train_finder


def test_the_finder_is_reduced_until_its_model_is_whole(models, tmp_path):
    fresh = Models(tmp_path)
    assert fresh._finder().reduced
    shutil.copytree(models.path(FINDER).parent, tmp_path / FINDER, copy_function=shutil.copy)
    with fresh.path(FINDER).open("r+b") as stream:
        stream.seek(50_000_000)
        stream.write(b"damage")
    assert fresh.has(FINDER)
    assert fresh._finder().reduced
    shutil.copy(models.path(FINDER), fresh.path(FINDER))
    assert not fresh._finder().reduced
    assert fresh._finder() is fresh._finder()


def test_the_finder_is_no_writer(models):
    assert FINDER not in [model.name for model in models.writers()]


def test_setup_goes_on_without_the_finder(aum, models, server, tmp_path):
    shutil.copytree(models.path(EMBEDDER).parent, tmp_path / "models" / EMBEDDER)
    hub = {"AUM_MODELS": "models", "HF_ENDPOINT": server.url, "no_proxy": "127.0.0.1"}
    done = aum("setup", **hub)
    assert "The embedder is ready" in done.stderr
    assert "hides fewer private details" in done.stderr
    aum("setup", "--model", FINDER, code=1, **hub)


def test_the_finders_own_layer_was_trained_on_the_present_templates():
    with resources.files("aum_models").joinpath(WEIGHTS_FILE).open("rb") as file:
        assert np.load(file)["sentences"] == train_finder.digest()
