"""Read a chat's time stamps, whose order of day, month and year only the whole chat can tell."""

import re
from datetime import date, datetime, time

from aum_core.sources import phrases

_DATE = re.compile(r"(?<![\d:.])(\d{1,4})([-./])\s?(\d\d?)\2\s?(\d{1,4})(?!\d)(?:\.?\s?г)?")
_TIME = re.compile(r"(\d\d?)(?:[:.]|\s?h\s?)(\d\d)(?:(?:[:.]|\smin\s)(\d\d)(?:\ss\b)?)?")
_FIRST_YEAR = 2010
# Where the year, the month and the day stand.
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = (2, 1, 0), (2, 0, 1), (0, 1, 2)

_Order = tuple[int, int, int]


class ChatDates:
    """Is shown each stamp of one chat, and drops the orders that would make one impossible."""

    def __init__(self) -> None:
        self._orders = {_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST}
        self._last_year = date.today().year + 1
        self._previous: tuple[str, ...] = ()
        self._first_changes = self._last_changes = 0

    def see(self, stamp: str) -> None:
        found = _DATE.search(stamp)
        if not found or (numbers := found.group(1, 3, 4)) == self._previous:
            return
        if self._previous:
            self._first_changes += numbers[0] != self._previous[0]
            self._last_changes += numbers[2] != self._previous[2]
        self._previous = numbers
        self._orders = {order for order in self._orders if self._date(numbers, order)}
        # No country writes the month first with full stops.
        if found[2] == ".":
            self._orders.discard(_MONTH_FIRST)

    def read(self, stamp: str) -> datetime | None:
        """None if it could mean two times. A stamp has no zone, so this device's is assumed."""
        found = _DATE.search(stamp)
        if not found:
            return None
        orders = self._orders
        # 13/03/25 could be in 2013, but a year is the number that changes least often.
        if len(orders) > 1 and self._last_changes <= self._first_changes:
            orders = orders - {_YEAR_FIRST}
        days = {self._date(found.group(1, 3, 4), order) for order in orders}
        day = days.pop() if len(days) == 1 else None
        clock = _clock(f"{stamp[: found.start()]} {stamp[found.end() :]}")
        return datetime.combine(day, clock).astimezone() if day and clock else None

    def _date(self, numbers: tuple[str, ...], order: _Order) -> date | None:
        year, month, day = (int(numbers[place]) for place in order)
        year += 2000 if year < 100 else 0
        try:
            return date(year, month, day) if _FIRST_YEAR <= year <= self._last_year else None
        except ValueError:
            return None


def _clock(text: str) -> time | None:
    found = _TIME.search(text)
    if not found:
        return None
    hour, minute, second = (int(number or 0) for number in found.groups())
    half = "".join(filter(str.isalpha, text.replace(found[0], ""))).casefold()
    if half in phrases.BEFORE_NOON or half in phrases.AFTER_NOON:
        hour = hour % 12 + 12 * (half in phrases.AFTER_NOON) if hour <= 12 else hour
    elif half and half not in phrases.O_CLOCK:
        return None
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None
