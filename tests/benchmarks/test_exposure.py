import pytest

from aum_core.domain.tasks import TaskType
from tests.benchmarks import exposure
from tests.benchmarks.own_requests import complex_requests
from tests.support.people import keys_of, prepare, send

REQUESTS = complex_requests(40)


@pytest.mark.parametrize(
    "changes", [(), (exposure.second_person, exposure.without_samples)], ids=["example", "second"]
)
def test_a_provider_learns_little_and_messages_keep_their_voice(access, changes):
    result = exposure.run(access, REQUESTS, *changes)
    assert result.curve[-1] <= exposure.MOST_FIELDS
    assert result.device_only == 0
    assert result.fewest_voice_fields >= exposure.LEAST_VOICE_FIELDS


def test_the_same_requests_give_most_of_the_model_away_in_paper_mode(access):
    result = exposure.run(access, REQUESTS, exposure.as_in_the_paper)
    assert result.curve[-1] > 2 * exposure.MOST_FIELDS
    assert result.device_only


def test_a_field_that_clearly_fits_still_beats_those_already_sent(access, server):
    with access.open_example() as session:
        session.profile.set_field("knowledge_base", "I know a lot about keeping bees and hives.")
        session.destinations.add(server.destination())
        kind = TaskType.EXPLANATORY
        assert "knowledge_base" not in send(session, "explain compound interest", task=kind).fields
        preview = prepare(session, "explain how to start keeping bees in a hive", task=kind)
        assert "knowledge_base" in keys_of(preview)
