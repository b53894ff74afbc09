from datetime import datetime

import pytest

from aum_app import phrases
from aum_core.domain import text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((0, "item"), "0 items"),
        ((1, "log entry"), "1 log entry"),
        ((1_200, "log entry"), "1,200 log entries"),
        ((2, "day"), "2 days"),
        ((3, "person", "people"), "3 people"),
    ],
)
def test_counted(arguments, words):
    assert text.counted(*arguments) == phrases.counted(*arguments) == words


def test_dates_are_local_and_in_english():
    time = datetime(2025, 9, 3, 7, 5).astimezone()
    assert phrases.day(time) == phrases.recent(time) == "3 Sep 2025"
    assert phrases.moment(time) == "3 Sep 2025, 07:05"
    assert phrases.recent(datetime.now().replace(hour=13, minute=4)) == "13:04"
