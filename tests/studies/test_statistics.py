"""The expected values are published ones, or worked out in the comment beside them."""

import pytest

from aum_core.studies.simulation import statistics
from aum_core.studies.simulation.analysis import analyse
from aum_core.studies.simulation.materials import Condition
from aum_core.studies.simulation.records import Draft, Observations, Trial

# The differences in Student's sleep data.
SLEEP = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]


def test_paired_tests_on_the_sleep_data():
    result = statistics.paired(SLEEP, 0)
    assert result.difference.value == pytest.approx(1.58)
    assert (result.t, result.t_p) == pytest.approx((4.0621, 0.002833), rel=1e-3)
    assert result.d_z == pytest.approx(4.0621 / 10**0.5, rel=1e-4)
    # Nine differences, all positive: two of the 2^9 patterns of signs are as extreme.
    assert (result.wilcoxon, result.wilcoxon_p) == pytest.approx((0, 2 / 512))
    assert result.cliffs_delta == 0.9


def test_wilcoxon_on_darwins_maize():
    result = statistics.paired([6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75], 0)
    assert (result.wilcoxon, result.wilcoxon_p) == pytest.approx((24, 0.04126), rel=1e-3)


def test_cliffs_delta_is_within_pairs_as_in_the_paper():
    # Its 96 cells: 49 for, 32 tied and 15 against.
    assert statistics.paired([1] * 49 + [0] * 32 + [-1] * 15, 0).cliffs_delta == pytest.approx(
        0.35, 0.02
    )


def test_the_bootstrap_is_seeded_and_near_the_normal_interval():
    values = [0.0, 1.0] * 50
    # 0.5 ± 1.96 × 0.5 / √100
    assert statistics.mean(values, 0).interval == pytest.approx((0.402, 0.598), abs=0.011)
    assert statistics.mean(SLEEP, 1) == statistics.mean(SLEEP, 1) != statistics.mean(SLEEP, 2)


def test_holm():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert statistics.holm([0.6, None, 0.01]) == [1.0, None, pytest.approx(0.03)]


@pytest.mark.parametrize(
    ("count", "interval", "p"), [(123, (0.371, 0.485), 4.2e-11), (102, (0.301, 0.411), 5.3e-5)]
)
def test_identification_gives_the_papers_figures(count, interval, p):
    share = statistics.share(count, 288, 0.25)
    assert share.interval == pytest.approx(interval, abs=5e-4)
    assert share.p == pytest.approx(p, rel=0.02, abs=0)


def test_position_bias():
    found = statistics.evenness([66, 84, 79, 59])
    # (6² + 12² + 7² + 13²) / 72, on three degrees of freedom
    assert (found.statistic, found.p) == pytest.approx((398 / 72, 0.137), abs=1e-3)


def test_icc_on_shrout_and_fleiss_example():
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    assert statistics.icc(table) == pytest.approx(0.29, abs=0.005)


def test_spearman():
    # 1 − 6 × 4 / (5 × 24)
    assert statistics.spearman([1, 2, 3, 4, 5], [2, 1, 4, 3, 50]).statistic == pytest.approx(0.8)


@pytest.mark.parametrize("differences", [[], [1.0], [0.0, 0.0], [0.1 + 0.2 - 0.3, 0.0]])
def test_too_little_data_gives_no_test(differences):
    result = statistics.paired(differences, 0)
    assert result.t_p is result.wilcoxon_p is result.d_z is None


def test_other_figures_that_the_data_cannot_give():
    assert statistics.share(0, 0, 0.25).p is None
    assert statistics.icc([[3, 3], [3, 3]]) is statistics.icc([[1], [2]]) is None
    assert statistics.spearman([1, 1, 1], [1, 2, 3]) is statistics.evenness([1, 0, 2, 0]) is None


def test_repeats_are_averaged_and_missing_ratings_are_left_out():
    def trial(who, task, repeat, k8, notes):
        ratings = {Condition.K8: k8, Condition.NOTES: notes, Condition.GENERIC: 1}
        drafts = {
            condition: Draft("text", (), 0, {"fidelity": rating} if rating else {}, False)
            for condition, rating in ratings.items()
        }
        return Trial(who, task, repeat, "request", "reference", drafts)

    trials = (
        *(trial("a", "x", 0, 5, 1), trial("a", "x", 1, 3, 1)),
        *(trial("a", "y", 0, 4, 2), trial("a", "y", 1, None, 2)),
        *(trial("b", "x", 0, 1, 2), trial("b", "x", 1, 1, 2)),
        *(trial("b", "y", 0, 5, None), trial("b", "y", 1, 5, None)),
    )
    results = analyse(Observations(trials, (), (), "words", {}), 0)
    main = results.contrasts[0]
    assert (main.first, main.second) == (Condition.K8, Condition.NOTES)
    assert (main.result.difference.n, main.result.difference.value) == (
        3,
        pytest.approx((3 + 2 - 1) / 3),
    )
    assert {who: e.gain.value for who, e in results.by_participant["fidelity"].items()} == {
        "a": 2.5,
        "b": -1,
    }
    assert results.by_task["fidelity"]["x"].gain.value == 1
    assert (results.counts["ratings_asked"], results.counts["ratings_unreadable"]) == (24, 3)
