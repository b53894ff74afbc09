"""From a request to its finished preview, beside one bare embedder call and a mem0 search."""

import random
import re
from collections.abc import Callable
from functools import partial
from statistics import fmean

from aum_core.domain.tasks import Form
from aum_core.inference.instruction import instruction_of
from aum_core.services.session import Session
from tests.benchmarks import mem0_peer
from tests.benchmarks.details import OWN, read
from tests.benchmarks.figures import Figure, in_turn, ms, timed
from tests.benchmarks.own_requests import complex_requests
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE, prepare, send
from tests.support.servers import ChatServer

MOST_RATIO = 1.4
MOST_RATIO_HIDING = 25
_LONG_WORDS = 300
_ROUNDS = 41
_BATCH = 10
_EARLIER = 20


def requests_of(clauses: int) -> list[str]:
    """None comes twice, and none has a part that AUM would leave unembedded."""
    rng, pool = random.Random(0), [request.text for request in complex_requests(1_000)]
    texts: dict[str, None] = {}
    while len(texts) < (_ROUNDS + 1) * _BATCH:
        text = ", and ".join(rng.sample(pool, clauses))
        if len(instruction_of(text)) == len(text):
            texts[text] = None
    return list(texts)


def compare(
    session: Session, search: Callable[[list[str]], float], texts: list[str]
) -> list[Figure]:
    def batch(number: int) -> list[str]:
        return texts[number * _BATCH :][:_BATCH]

    def each(work: Callable[[str], object], number: int) -> float:
        return fmean(timed(work, text) for text in batch(number))

    rivals = {
        "preview": partial(each, partial(prepare, session, to="Here")),
        "embedder": partial(each, session.models._reader().embedder.encode),
        "mem0": lambda number: search(batch(number)),
    }
    ours, bare, peer = in_turn(rivals, _ROUNDS).values()
    words = fmean(len(text.split()) for text in texts)
    return [
        Figure(
            f"request of {words:.0f} words to a local writer's preview, against the embedder",
            f"{ours / bare:.2f}× ({ms(ours)}, {ms(bare)})",
            f"at most {MOST_RATIO}×",
            ours / bare <= MOST_RATIO,
        ),
        Figure(
            f"the same, against a search by {mem0_peer.PACKAGE}",
            f"{ours / peer:.2f}× ({ms(peer)})",
            "faster",
            ours < peer,
        ),
    ]


def message(words: int, seed: int) -> str:
    """Thick with private details. Each sentence is new, so that nothing is remembered."""
    rng, pool = random.Random(seed), [text.text for text in read(OWN / "development.txt")]
    drawn: list[str] = []
    while len(drawn) < words:
        drawn += rng.choice(pool).split()
    text = " ".join(drawn[:words])
    return re.sub(r"(?<=\w)(?=[.?!] )", lambda _: f" {rng.randrange(100)}", text)


def hiding(session: Session) -> list[Figure]:
    def reply(words: int, number: int) -> float:
        pasted = {"form": Form.REPLY, "material": message(words, number)}
        return timed(partial(prepare, session, "say yes", **pasted))

    encode = session.models._reader().embedder.encode
    rivals = {
        "preview": partial(reply, _LONG_WORDS),
        "embedder": lambda number: timed(encode, message(_LONG_WORDS, number)),
        "longer": lambda number: reply(10 * _LONG_WORDS, -number - 1),
    }
    ours, bare, longer = in_turn(rivals, 9).values()
    return [
        Figure(
            f"message of {_LONG_WORDS} words to preview for a remote writer, against the embedder",
            f"{ours / bare:.1f}× ({ms(ours)}, {ms(bare)})",
            f"at most {MOST_RATIO_HIDING}×",
            ours / bare <= MOST_RATIO_HIDING,
        ),
        Figure(
            "ten times as long a message",
            f"{longer / ours:.1f}×",
            "at most 12×",
            longer <= 12 * ours,
        ),
    ]


def measure() -> list[Figure]:
    with (
        ChatServer() as server,
        example_vault(server.destination(), server.destination(name="Here", local=True)) as access,
        access.unlock(PASSPHRASE) as session,
    ):
        for request in complex_requests(_EARLIER):
            send(session, request.text, "Here", one_draft=True)
        fields = [f"{field.spec.label}: {field.value}" for field in session.profile.load().filled]
        with mem0_peer.holding(fields) as search:
            # The embedder's time grows with the request, and little else does.
            figures = [f for n in (1, 3) for f in compare(session, search, requests_of(n))]
        session.drafting.warm_up()
        return [*figures, *hiding(session)]
