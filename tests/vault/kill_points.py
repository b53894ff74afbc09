"""Kill a real process at an exact system call, which may lie deep inside SQLCipher.

One run under strace lists the calls that change a file or send a request. A second run has strace
deliver SIGKILL on entry to one of them.
"""

import os
import re
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path

# A question mark allows for a call that this processor lacks.
_CALLS = (
    "write,pwrite64,fsync,fdatasync,ftruncate,connect,sendto,"
    "?rename,?renameat,renameat2,?unlink,unlinkat,?mkdir,mkdirat"
)
_FILES = {
    r"\.part-journal|\.part\b": "scratch file",
    r"-journal": "journal",
    r"vault\.db": "database",
    r"keys\.": "key file",
    r"\.aumbackup": "backup",
    r"socket:": "socket",
}


@dataclass(frozen=True)
class Point:
    call: str
    count: int
    """How many such calls the process has made, with this one."""
    file: str = field(compare=False)

    @property
    def place(self):
        return f"{self.call} {self.file}"


def run(operation, home, kill_at=None):
    """Return how many steps were acknowledged, and the points reached after the start."""
    trace = home.parent / "trace"
    strace = ["strace", "-qq", "-y", "-s6", "-o", trace, "-e", f"trace={_CALLS}"]
    if kill_at:
        strace += ["-e", f"inject={kill_at.call}:signal=KILL:when={kill_at.count}"]
    done = subprocess.run(
        [*strace, sys.executable, "-B", "-m", "tests.vault.victim", operation, home],
        cwd=Path(__file__).parents[2],
        env=os.environ,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == (-signal.SIGKILL if kill_at else 0), done.stderr
    return done.stdout.split().count("done"), _points(trace.read_text())


def choose(points, count, rng):
    """Every kind of place in turn, or page writes would crowd out the rare steps between files."""
    kinds = defaultdict(list)
    for point in points:
        kinds[point.place].append(point)
    groups = [rng.sample(group, len(group)) for group in kinds.values()]
    rng.shuffle(groups)
    # First come the moments when the vault is half written, or its files do not match.
    groups.sort(key=lambda g: not re.match("rename.* (database|key)|pwrite64 database", g[0].place))
    # The database's own pages count as several kinds: a half-written file is the hardest case.
    for group in groups[:]:
        if group[0].place == "pwrite64 database":
            rest, group[:] = group[:], group[::4]
            groups += [rest[start::4] for start in (1, 2, 3)]
    return [point for point in chain(*zip_longest(*groups)) if point][:count]


def _points(trace):
    counts, points, started = Counter(), [], False
    for call, arguments in re.findall(r"^(\w+)\((.*)", trace, re.MULTILINE):
        counts[call] += 1
        if arguments.startswith("1<"):
            started = True
        elif started:
            # A rename is known by its target.
            subject = arguments.rpartition(', "')[2] if call.startswith("rename") else arguments
            names = (name for pattern, name in _FILES.items() if re.search(pattern, subject))
            points.append(Point(call, counts[call], next(names, "folder")))
    return points
