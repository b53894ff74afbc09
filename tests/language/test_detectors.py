"""Whichever library a system has, it tells the same languages."""

import pytest

from aum_core.language import detectors
from aum_core.language.detection import language_of


@pytest.mark.parametrize("detector", [detectors.by_cld2, detectors.by_langid])
@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Could you tell Remy that the kiln is booked for Friday?", "en"),
        ("Sag Remy bitte, dass der Ofen am Freitag schon belegt ist", "de"),
        ("Dis à Remy que le four est réservé pour vendredi prochain", "fr"),
        ("レミーに金曜日は窯が予約済みだと伝えてください", "ja"),
        ("请告诉雷米星期五的窑已经被预订了", "zh"),
        ("12 34 56 78 90 11 22", ""),
    ],
)
def test_a_language_is_told(monkeypatch, detector, text, language):
    if detector is detectors.by_cld2:
        pytest.importorskip("pycld2")
    monkeypatch.setattr(detectors, "detect", detector)
    assert language_of(text) == language
