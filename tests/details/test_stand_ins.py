"""Invented names in place of real ones."""

from aum_core.details.stand_ins import stand_in_names
from aum_core.domain.details import FindingKind, Span


def test_names_are_swapped_alike_in_a_sample_and_its_request(finder):
    text = "Hi Nerys Pugh, see you in Swindon on Friday at 4. nerys, bring Dr Okonjo's keys"
    request = "ask NERYS to come to swindon"
    result = stand_in_names(text, finder.find(text), request)
    assert result == stand_in_names(text, finder.find(text), request)
    assert result.text == (
        "Hi Maren Hartley, see you in Northfield on Friday at 4. maren, bring Dr Okafor's keys"
    )
    assert result.request == "ask MAREN to come to northfield"
    marked = [result.text[start:end] for start, end in result.marks]
    assert marked == ["Maren Hartley", "Northfield", "maren", "Okafor"]


def test_a_stand_in_is_never_a_name_that_stays():
    result = stand_in_names("Jo saw Maren's van", [Span(FindingKind.NAME, 0, 2)], "tell Caspar")
    assert result.text == "Odile saw Maren's van"
