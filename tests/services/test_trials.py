import pytest
from scipy import stats

from aum_core.domain.errors import InvalidInput, WriterError
from aum_core.domain.settings import Mode
from aum_core.domain.trials import TrialResults
from tests.support.people import approve, fill_example
from tests.support.servers import json_reply


def approvals(session, played):
    return {mode: approve(session, preview.outbound) for mode, preview in played.previews.items()}


def test_a_round_goes_through_the_gate_and_comes_back_shuffled(session, server):
    session.destinations.add(server.destination())
    with pytest.raises(InvalidInput, match="nothing to compare"):
        session.trials.prepare("Server")
    fill_example(session)
    situations, orders = set(), set()
    for _ in range(12):
        played = session.trials.prepare("Server")
        drafts = session.trials.run(approvals(session, played))
        session.trials.record(played, next(draft for draft in drafts if draft.mode is Mode.VOICE))
        situations.add(played.situation.id)
        orders.add(tuple(draft.mode for draft in drafts))
        assert played.previews[Mode.NONE].outbound.items == ()
    assert len(situations) == 12
    assert len(orders) > 1
    assert server.bodies == [entry.body.encode() for entry in session.disclosures.entries()]
    results = session.trials.results()
    assert (results.rounds, results.leader, results.beats_chance(Mode.VOICE)) == (
        12,
        "voice",
        True,
    )


def test_a_failure_ends_the_round(session, server):
    fill_example(session)
    session.destinations.add(server.destination())
    server.reply = json_reply(429, {})
    with pytest.raises(WriterError, match="429"):
        session.trials.run(approvals(session, session.trials.prepare("Server")))
    assert len(server.bodies) == 1


@pytest.mark.parametrize(("wins", "rounds"), [(0, 5), (3, 3), (4, 4), (7, 10), (8, 10), (20, 45)])
def test_the_statistics_agree_with_scipy(wins, rounds):
    results = TrialResults({Mode.VOICE: wins, Mode.PAPER: rounds - wins, Mode.NONE: 0})
    interval = stats.binomtest(wins, rounds).proportion_ci(method="wilson")
    assert results.interval(Mode.VOICE) == pytest.approx(tuple(interval), abs=1e-6)
    p = stats.binomtest(wins, rounds, 1 / 3, alternative="greater").pvalue
    assert results.beats_chance(Mode.VOICE) == (p < 0.05 / 3)
