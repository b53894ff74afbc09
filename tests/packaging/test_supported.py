"""Which computers the launcher lets in."""

from importlib import import_module

import pytest


@pytest.fixture
def supported(scripts):
    return import_module("supported")


@pytest.mark.parametrize(
    ("computer", "reason"),
    [
        (("Linux", "x86_64", (2, 36), "3.14"), ""),
        (("Darwin", "x86_64", (13,), "3.13"), ""),
        (("Darwin", "arm64", (16,), "3.14"), ""),
        (("Windows", "amd64", (10, 0), "3.11"), ""),
        (("Linux", "x86_64", (2, 36), "3.15"), "Python 3.11 to 3.14"),
        (("Linux", "x86_64", (2, 36), "3.9"), "This is Python 3.9"),
        (("Linux", "x86_64", (2, 36), "3.13 (free-threaded)"), "free-threaded"),
        (("Linux", "x86_64", (2, 31), "3.11"), "glibc 2.34"),
        (("Linux", "x86_64", (), "3.12"), "glibc 2.34"),
        (("Darwin", "arm64", (13,), "3.14"), "Python 3.11 to 3.13"),
        (("Darwin", "x86_64", (15,), "3.14"), "Python 3.11 to 3.13"),
        (("Darwin", "arm64", (12,), "3.12"), "macOS 13"),
        (("Windows", "x86", (10, 0), "3.12 (32-bit)"), "64-bit Python"),
    ],
)
def test_a_computer_is_refused_with_the_reason(supported, computer, reason):
    refusal = supported.refusal(supported.Computer(*computer))
    assert reason in refusal
    assert bool(refusal) == bool(reason)


def test_the_computer_that_runs_the_tests_is_let_in(supported):
    assert supported.refusal(supported.this_computer()) == ""


def test_macos_13_is_known_by_its_kernel(supported, monkeypatch):
    for name, answer in (("system", "Darwin"), ("release", "22.6.0"), ("machine", "x86_64")):
        monkeypatch.setattr(supported.platform, name, lambda answer=answer: answer)
    assert supported.this_computer()[:3] == ("Darwin", "x86_64", (13,))
