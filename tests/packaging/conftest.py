from pathlib import Path

import pytest


@pytest.fixture
def scripts(monkeypatch):
    """Lets a test import the scripts in `packaging`, as they import each other."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
