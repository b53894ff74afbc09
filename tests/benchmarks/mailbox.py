"""Time and memory for learning from a 100 MB and a 1 GB mailbox.

Run with `python -m tests.benchmarks.mailbox`. It needs 1 GB free in the temporary folder.
"""

import base64
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aum_core.domain.work import Cancellation, ignore
from aum_core.domain.writing import Tally
from aum_core.learning.habits import study
from aum_core.sources import authors, own_texts

SIZES = (100_000_000, 1_000_000_000)
MOST_RATIO = 11
MOST_MEGABYTES = 300
ME = "ana@example.org"

_COMMON = ("I", "you", "we", "the", "a", "to", "of", "and", "it", "is", "that", "just", "so")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
_HOPS = "".join(
    f"Received: from relay{hop}.example.net by mx.example.org with ESMTPS;\n"
    f"\tMon, 3 Mar 2025 09:00:0{hop} +0000\nDKIM-Signature: v=1; b={'k' * 340}\n"
    for hop in range(5)
)


def _paragraph(rng: random.Random) -> str:
    """The vocabulary keeps growing, so that anything that remembers every word shows up."""

    def word() -> str:
        if rng.random() < 0.7:
            return rng.choice(_COMMON)
        return "".join(rng.choices(_SYLLABLES, k=rng.randint(1, 4)))

    sentences = (" ".join(word() for _ in range(rng.randint(4, 16))) for _ in range(4))
    return " ".join(f"{sentence.capitalize()}." for sentence in sentences)


def _message(number: int, rng: random.Random, stock: list[str], attachment: str) -> str:
    """One in four is the user's, and one in twenty has an attachment of up to 400 kB."""
    if rng.random() < 0.25:
        headers = f"X-Gmail-Labels: Sent\nFrom: Ana Ruiz <{ME}>\nTo: bo@example.net\n"
        text = (
            f"Hi Bo,\n\n{_paragraph(rng)}\n\nCheers,\nAna\n\nSent from my iPhone\n\n"
            "On Mon, 3 Mar 2025 at 09:00, Bo <bo@example.net> wrote:\n"
        ) + "".join(f"> {line}\n" for line in rng.choices(stock, k=5))
    else:
        headers = (
            f"X-Gmail-Labels: Inbox\nDelivered-To: {ME}\n{_HOPS}"
            f"From: Sender <sender{rng.randrange(number + 1)}@example.net>\nTo: {ME}\n"
        )
        text = "\n\n".join(rng.choices(stock, k=10))
    file = ""
    if rng.random() < 0.05:
        file = (
            "--outer\nContent-Type: application/pdf\nContent-Disposition: attachment\n"
            f"Content-Transfer-Encoding: base64\n\n{attachment[: rng.randrange(400_000)]}\n"
        )
    return (
        f"From {number}@xxx Mon Mar 03 09:00:00 +0000 2025\n{headers}"
        f"Message-ID: <{number}@example.org>\nSubject: Note {number}\n"
        "Content-Type: multipart/mixed; boundary=outer\n\n"
        "--outer\nContent-Type: multipart/alternative; boundary=inner\n\n"
        f"--inner\nContent-Type: text/plain; charset=utf-8\n\n{text}\n"
        f"--inner\nContent-Type: text/html; charset=utf-8\n\n<div>{text}</div>\n"
        f"--inner--\n{file}--outer--\n\n"
    )


def write_mailbox(path: Path, size: int) -> None:
    rng = random.Random(0)
    stock = [_paragraph(rng) for _ in range(200)]
    attachment = base64.encodebytes(rng.randbytes(300_000)).decode()
    with path.open("w", encoding="ascii", newline="\r\n") as file:
        number = 0
        while file.tell() < size:
            file.write(_message(number, rng, stock, attachment))
            number += 1


def measure(path: Path) -> dict[str, float]:
    """Both passes, as a user meets them: who wrote, then the habits of the first of them."""
    start, cpu_start = time.perf_counter(), time.process_time()
    owner = authors([path], ignore, Cancellation())[0]
    listed = time.perf_counter()
    tally = Tally()
    study(own_texts([path], [owner.name], tally, ignore, Cancellation()))
    if owner.name != ME or tally.used.total() != owner.count:
        raise SystemExit(f"The mailbox was misread: {owner}, {tally}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "seconds": time.perf_counter() - start,
        "cpu_seconds": time.process_time() - cpu_start,
        "author_seconds": listed - start,
        "megabytes": peak * (1 if sys.platform == "darwin" else 1024) / 1e6,
        "used": tally.used.total(),
        "skipped": tally.skipped.total(),
    }


def main() -> int:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mail.mbox")
        for size in SIZES:
            write_mailbox(path, size)
            command = [sys.executable, "-m", "tests.benchmarks.mailbox", str(path)]
            result = json.loads(subprocess.check_output(command))
            results.append(result)
            print(
                f"{size // 1_000_000:>5} MB: {result['seconds']:.1f} s "
                f"({result['author_seconds']:.1f} s to list authors, "
                f"{result['cpu_seconds']:.1f} s of CPU in all), peak {result['megabytes']:.0f} MB, "
                f"{result['used']:,} used, {result['skipped']:,} skipped",
                flush=True,
            )
    small, large = results
    ratio = large["seconds"] / small["seconds"]
    peak = max(result["megabytes"] for result in results)
    print(f"Time ratio {ratio:.1f} (at most {MOST_RATIO})")
    print(f"CPU time ratio {large['cpu_seconds'] / small['cpu_seconds']:.1f}")
    print(f"Peak memory {peak:.0f} MB (under {MOST_MEGABYTES})")
    return int(ratio > MOST_RATIO or peak >= MOST_MEGABYTES)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(Path(sys.argv[1]))))
    else:
        sys.exit(main())
