"""Does the starter copy a terse, lower-case voice from three samples, and nothing else?

Run `python -m tests.benchmarks.starter_voice`. It downloads the starter if need be.
"""

import statistics
import tempfile
from pathlib import Path

from aum_core.domain.settings import Mode
from aum_core.services import reference
from aum_core.services.access import Access
from tests.support.people import REQUEST, send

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
# By situation: from answers that do not fit their requests, the starter learns to ignore requests.
ANSWERS = {
    "turn-down-a-friend": "jo. can't do thursday, visitors. lunch sunday? ta",
    "own-up-to-a-slip": "helen. sorry, sent last year's price list. right one attached. ta",
    "report-a-broken-lamp": "lamp came with a cracked base. can you replace it? ta",
}
TERSE_WORDS = 25


def main():
    with tempfile.TemporaryDirectory() as folder:
        access = Access(Path(folder) / "vault")
        for name in ("embedder", "starter"):
            access.models.install(name)
        with access.create("benchmark")[0] as session:
            session.destinations.add_writer("starter")
            for situation in reference.situations():
                if situation.first_run:
                    session.profile.answer(situation, ANSWERS[situation.id])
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
