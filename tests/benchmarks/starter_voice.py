"""Does the starter copy a terse, lower-case voice from three samples, and nothing else?

Run `python -m tests.benchmarks.starter_voice`. It downloads the starter if need be.
"""

import statistics
import tempfile
from pathlib import Path

from aum_core.domain.settings import Mode
from aum_core.services import reference
from aum_core.services.access import Access
from tests.support.people import REQUEST, TERSE, send

REQUESTS = (
    REQUEST,
    "Tell my landlord that the boiler is broken again",
    "Thank Maria for covering my shift",
    "Let the team know that Monday's meeting has moved to 3pm",
    "Turn down Tom's invitation to the barbecue",
    "Ask the dentist to move my appointment to next week",
    "Apologise to Lena for missing her call",
    "Remind Ben that he still has my ladder",
    "Congratulate Aisha on her new job",
    "Email the school that Noah is ill today",
    "Ask Dad what time his train gets in",
    "Tell the client that the report will be two days late",
)
TERSE_WORDS = 25


def main():
    with tempfile.TemporaryDirectory() as folder:
        access = Access(Path(folder) / "vault")
        for name in ("embedder", "starter"):
            access.models.install(name)
        with access.create("benchmark")[0] as session:
            session.destinations.add_writer("starter")
            first_run = [situation for situation in reference.situations() if situation.first_run]
            for situation, text in zip(first_run, TERSE, strict=True):
                session.profile.answer(situation, text)
            for mode in (Mode.VOICE, Mode.NONE):
                drafts = [send(session, text, "starter", mode=mode).draft for text in REQUESTS]
                lengths = [len(draft.split()) for draft in drafts]
                print(
                    f"{mode}: {sum(d == d.lower() for d in drafts)} of {len(drafts)} lower-case, "
                    f"{sum(n <= TERSE_WORDS for n in lengths)} of at most {TERSE_WORDS} words, "
                    f"median {statistics.median(lengths):g} words"
                )
                if mode is Mode.VOICE:
                    print("\n".join(f"  {draft!r}" for draft in drafts))


if __name__ == "__main__":
    main()
