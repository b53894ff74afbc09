"""From a request to its finished preview, beside one bare embedder call and a mem0 search."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from tests.benchmarks import mem0_peer
from tests.benchmarks.figures import Figure, in_turn, ms, timed
from tests.benchmarks.own_requests import complex_requests
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE, prepare, send
from tests.support.servers import ChatServer

MOST_RATIO = 1.5
_ROUNDS = 41
_BATCH = 10
_EARLIER = 20


def measure() -> list[Figure]:
    texts = [request.text for request in complex_requests(_EARLIER + (_ROUNDS + 1) * _BATCH)]

    def batch(number: int) -> list[str]:
        """No text comes twice, so nothing that remembers one can gain."""
        return texts[_EARLIER + number * _BATCH :][:_BATCH]

    def each(work: Callable[[str], object], number: int) -> float:
        return fmean(timed(work, text) for text in batch(number))

    with (
        ChatServer() as server,
        example_vault(server.destination()) as access,
        access.unlock(PASSPHRASE) as session,
    ):
        for text in texts[:_EARLIER]:
            send(session, text)
        fields = [f"{field.spec.label}: {field.value}" for field in session.profile.load().filled]
        with mem0_peer.holding(fields) as search:
            rivals = {
                "preview": partial(each, partial(prepare, session)),
                "embedder": partial(each, access.models._reader().embedder.encode),
                "mem0": lambda number: search(batch(number)),
            }
            ours, bare, peer = in_turn(rivals, _ROUNDS).values()
    words = fmean(len(text.split()) for text in texts)
    return [
        Figure(
            f"request of {words:.0f} words to preview, against a bare embedder call",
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
