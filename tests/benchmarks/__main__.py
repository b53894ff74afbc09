"""Run the benchmarks. The exit code is 1 if a target is missed."""

import argparse
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from aum_core.services.models import EMBEDDER, FINDER, Models
from tests.benchmarks.figures import Figure

DEFAULT = ("preview", "launch", "writer", "window", "log")
PROGRAMS = ("mailbox", "authorship", "details", "subjects", "own_words")

# No benchmark touches the keyring or message bus of whoever runs it.
os.environ["DBUS_SESSION_BUS_ADDRESS"] = os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "disabled:"
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks", description=f"With no part, runs {', '.join(DEFAULT)}."
    )
    parts = parser.add_subparsers(dest="part")
    parts.add_parser("preview", help="request to preview, beside the embedder and mem0")
    parts.add_parser("launch", help="launch to unlock screen, beside an empty window")
    parts.add_parser("shortcut", help="Chromium's shortcut to the preview, beside an empty window")
    parts.add_parser("writer", help="the local writer's speed and first token")
    kept = parts.add_parser("kept_facts", help="how often a local writer keeps a request's facts")
    kept.add_argument("--model", default="medium")
    kept.add_argument("--requests", choices=("held_out", "tuning"), default="held_out")
    parts.add_parser("window", help="freezes and memory")
    parts.add_parser("log", help="100,000 log entries beside 1,000")
    parts.add_parser("forgetting", help="forgetting a field in 10,000 log entries beside 1,000")
    exposure = parts.add_parser("exposure", help="fields disclosed to one provider")
    exposure.add_argument("requests", type=Path, help='JSON Lines with "text" and "task_type"')
    exposure.add_argument("--plot", type=Path, metavar="FILE")
    parts.add_parser("mailbox", help="learning from 100 MB and 1 GB of mail")
    parts.add_parser("library", help="importing 20,000 messages, and a preview beside 20")
    parts.add_parser("foreign_names", help="names hidden in requests in other languages")
    parts.add_parser("imap", help="fetching 50,000 messages from the window, beside 5,000")
    for name, about in (
        ("voices", "each recipient's card, against the later mail to them"),
        ("year", "what a provider has after a year of requests"),
    ):
        part = parts.add_parser(name, help=about)
        part.add_argument("mailboxes", type=Path, nargs="+", metavar="MBOX")
        part.add_argument("--me", required=True, metavar="ADDRESS")
    part.add_argument("--requests", type=Path, help="more requests, as for `exposure`")
    authorship = parts.add_parser("authorship", help="the style measure's accuracy")
    authorship.add_argument("arguments", nargs=argparse.REMAINDER, metavar="FILE [OPTIONS]")
    for name, about in (
        ("details", "private details"),
        ("subjects", "sensitive sentences"),
        ("own_words", "texts with quoted mail"),
    ):
        found = parts.add_parser(name, help=f"how many {about} are found")
        found.add_argument("arguments", nargs=argparse.REMAINDER, metavar="[FILE...]")
    return parser.parse_args()


def report(part: str, *arguments: object) -> bool:
    print(f"{part} (load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
    figures: list[Figure] = import_module(f"tests.benchmarks.{part}").measure(*arguments)
    for figure in figures:
        print(f"  {figure}", flush=True)
    return all(figure.met for figure in figures)


def main() -> int:
    options = parse()
    if options.part in PROGRAMS:
        module = f"tests.benchmarks.{options.part}"
        return subprocess.call([sys.executable, "-m", module, *vars(options).get("arguments", ())])
    for name in (EMBEDDER, FINDER):
        Models().install(name)
    if options.part == "exposure":
        return int(not report("exposure", options.requests, options.plot))
    if options.part == "kept_facts":
        return int(not report("kept_facts", options.model, options.requests))
    if options.part == "voices":
        return int(not report("voices", options.mailboxes, options.me))
    if options.part == "year":
        return int(not report("year", options.mailboxes, options.me, options.requests))
    met = [report(part) for part in ([options.part] if options.part else DEFAULT)]
    return int(not all(met))


sys.exit(main())
