import csv
import json
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from aum_app.cli.studies import study
from aum_core.studies.scaling import sweep as sweeping
from aum_core.studies.scaling.instances import CELLS, Cell, generator, instance
from aum_core.studies.scaling.summary import summarise
from aum_core.studies.scaling.sweep import METHODS, Solved, solve, sweep

SMALL = [Cell(16, 4, 0.0), Cell(16, 8, 0.15), Cell(16, 4, 0.6)]


@pytest.fixture(scope="module")
def solved():
    return sweep(0, 3, 1, cells=SMALL) + sweep(0, 1, 1, cells=[Cell(64, 8, 0.15)])


@pytest.fixture
def scaling(solved, monkeypatch):
    monkeypatch.setattr(sweeping, "sweep", lambda *_: solved)
    return lambda *arguments: CliRunner().invoke(study, ["scaling", *map(str, arguments)])


def test_the_sweep_has_the_papers_68_cells():
    assert len(set(CELLS)) == 68


def test_fields_cluster_by_shell():
    cell = Cell(64, 8, 0.15)
    similarity = instance(cell, generator(0, cell, 0)).similarity
    shell = np.arange(64) % 10
    same = shell[:, None] == shell
    assert similarity[same & ~np.eye(64, dtype=bool)].mean() == pytest.approx(0.22, abs=0.04)
    assert similarity[~same].mean() == pytest.approx(0, abs=0.03)


def test_results_depend_on_the_seed_and_not_on_the_workers(solved):
    seen = []
    assert sweep(0, 1, 2, seen.append, SMALL) == solved[:3]
    assert [(now.done, now.total) for now in seen] == [(1, 3), (2, 3), (3, 3)]
    assert solve(1, SMALL[0], 0).scores != solved[0].scores


def test_what_must_hold_of_any_instance(solved):
    for one in solved:
        assert (one.optimum is None) == (one.cell.n == 64)
        assert one.scores["afsa_warm"] >= one.scores["greedy"]
        assert one.optimum is None or max(one.scores.values()) <= one.optimum + 1e-12
        if one.cell.redundancy == 0:
            assert one.gap("dense") == one.gap("greedy") == 0


def test_the_summary_of_known_scores():
    def known(k, greedy, optimum):
        scores = dict.fromkeys(METHODS, 0.4) | {"greedy": greedy}
        return Solved(Cell(16, k, 0.15), 0, scores, dict.fromkeys(METHODS, k), optimum)

    summary = summarise([known(4, 0.5, 0.5), known(8, 0.4, 0.8), known(8, 0.3, None)], 0)
    assert summary.optimum_rate["greedy"] == 50
    assert summary.gap["greedy"][16] == pytest.approx((0 + 50 + 25) / 3)
    assert summary.evaluations["greedy"] == {16: 8}
    assert list(summary.against_greedy["dense"].values()) == pytest.approx([100 / 3] * 3)


def test_the_command_writes_json_tables_data_and_plots(scaling, solved, tmp_path):
    printed = json.loads(scaling("--json", "--out", tmp_path).stdout)
    methods = ["dense", "greedy", "random", "afsa_study", "afsa_scaled", "afsa_warm"]
    assert list(printed["optimum_rate"]) == list(printed["gap"]) == methods
    assert list(printed["gap"]["greedy"]) == ["16", "64"]
    assert json.loads((tmp_path / "scaling.json").read_text()) == printed
    rows = list(csv.DictReader((tmp_path / "scaling.csv").read_text().splitlines()))
    assert len(rows) == 6 * len(solved)
    for name in ("gap", "search"):
        assert (tmp_path / f"scaling-{name}.png").read_bytes().startswith(b"\x89PNG")


def test_without_the_extra_only_the_plots_are_missing(scaling, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "scipy", None)
    done = scaling("--out", tmp_path)
    assert done.exit_code == 0
    assert "Plots need the `studies` extra" in done.stderr
    assert done.stdout == (tmp_path / "scaling.md").read_text("utf-8")
    assert not list(tmp_path.glob("*.png"))


def test_a_folder_that_cannot_be_made_is_refused_before_the_sweep(aum, tmp_path):
    (tmp_path / "file").touch()
    done = aum("study", "scaling", "--out", "file/out", code=1, PYTHONPROFILEIMPORTTIME="1")
    assert "Could not write to" in done.stderr
    assert "Solving" not in done.stderr
    assert "scipy" not in done.stderr
    assert "matplotlib" not in done.stderr


def test_help_imports_no_study(aum):
    imported = aum("study", "--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "aum_app.cli.studies" in imported
    assert "numpy" not in imported
