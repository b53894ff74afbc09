"""When these fail, run packaging/lock.sh."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
WANTED = {
    "app": PROJECT["dependencies"],
    "dev": PROJECT["dependencies"] + EXTRAS["dev"] + EXTRAS["studies"],
    "engine": EXTRAS["local"],
    "engine-needs": [],
    "bundle": EXTRAS["bundle"],
}


def text(lock):
    return (ROOT / "packaging" / "requirements" / f"{lock}.txt").read_text("utf-8")


def pins(lock):
    return set(re.findall(r"^([\w.-]+)==(\S+)", text(lock), re.MULTILINE))


@pytest.mark.parametrize("lock", WANTED)
def test_a_lock_meets_what_the_project_asks_for(lock):
    for wanted in map(Requirement, WANTED[lock]):
        versions = [v for name, v in pins(lock) if name == canonicalize_name(wanted.name)]
        assert versions, wanted
        # A requirement with a marker is for some systems only, and others have their own pin.
        enough = any if wanted.marker else all
        assert enough(version in wanted.specifier for version in versions), wanted


@pytest.mark.parametrize("lock", WANTED)
def test_a_lock_holds_only_pins_with_hashes(lock):
    lines = text(lock).replace("\\\n", "").splitlines()
    assert all(line[0] == "#" or re.match(r"[\w.-]+==.*--hash=sha256:", line) for line in lines)


def test_running_the_tests_does_not_change_the_apps_versions():
    assert pins("app") <= pins("dev")


def test_the_engine_replaces_nothing_under_the_running_app():
    assert not dict(pins("engine") | pins("engine-needs")).keys() & dict(pins("app")).keys()
