"""A log of 100,000 entries beside one of 1,000. It needs 1 GB free in the temporary folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from PySide6.QtCore import QEventLoop, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QWidget

from aum_app.widgets.notice import Notice
from aum_app.window.background.jobs import Jobs
from aum_app.window.disclosures.page import DisclosuresPage
from aum_app.window.model.transfer import Transfer
from aum_app.window.page import Links
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import LogFilter, Outcome
from aum_core.domain.tasks import TaskType
from aum_core.services.access import Access
from aum_core.services.session import Session
from tests.benchmarks import long_log
from tests.benchmarks.figures import Figure, in_turn, ms, timed
from tests.benchmarks.own_requests import complex_requests
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE, prepare
from tests.support.servers import ChatServer

SIZES = (1_000, 100_000)
MOST_RATIO = 2
MOST_SEARCH_SECONDS = 1
_PAGE = 51
_TERMS = {
    "common": "the",
    "common phrase": "to the",
    "rare": long_log.RARE_WORD,
    "absent": "what the quokka",
    "two characters, common": "th",
    "two characters, absent": "qz",
}


def open_page(session: Session, _: int) -> float:
    """Build the page, and look at both its tabs."""
    owner = QWidget()
    jobs = Jobs(owner)
    transfer = Transfer(owner, session.transfer, jobs, Notice())

    def show() -> None:
        page = DisclosuresPage(session, jobs, Links(owner), transfer)
        page.resize(980, 760)
        page.show()
        for tab in (page.log, page.exposure):
            page.tabs.setCurrentWidget(tab)
            QApplication.processEvents()
            while not jobs.idle:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            page.repaint()
        assert page.log.list.value()
        page.close()

    seconds = timed(show)
    jobs.close(lambda: None)()
    return seconds


def compare(work: str, rivals: Sequence[Callable[[int], float]], rounds: int) -> Figure:
    small, large = in_turn(dict(zip(("small", "large"), rivals, strict=True)), rounds).values()
    result = f"{large / small:.2f}× ({ms(large)}, {ms(small)})"
    return Figure(work, result, f"at most {MOST_RATIO}×", large / small <= MOST_RATIO)


def searches(session: Session) -> list[Figure]:
    now = datetime.now(UTC)
    filters = {
        "no filter": LogFilter(),
        "writer and field": LogFilter(destination="Server", item="sentence_style"),
        "kind and outcome": LogFilter(task=TaskType.CREATIVE, outcome=Outcome.FAILED),
        "an old month": LogFilter(since=now - timedelta(900), until=now - timedelta(870)),
        "nothing passes": LogFilter(outcome=Outcome.STOPPED),
    }

    def search(where: LogFilter, _: int) -> float:
        return timed(partial(session.disclosures.page, where, size=_PAGE))

    figures = []
    for kind, term in _TERMS.items():
        rivals = {name: partial(search, replace(f, search=term)) for name, f in filters.items()}
        times = in_turn(rivals, 3)
        worst = max(times, key=times.__getitem__)
        result = f"{ms(times['no filter'])}; at worst {ms(times[worst])} ({worst})"
        target = f"under {MOST_SEARCH_SECONDS} s"
        figures.append(
            Figure(f"search, {kind}", result, target, times[worst] < MOST_SEARCH_SECONDS)
        )
    return figures


def unlock(access: Access, days: int) -> float:
    """Unlock, and leave the retention period at `days` for the next time."""
    sessions: list[Session] = []
    seconds = timed(lambda: sessions.append(access.unlock(PASSPHRASE)))
    sessions[0].settings.change(retention_days=days)
    leave(sessions[0])
    return seconds


def leave(session: Session) -> None:
    """Locking would also make a backup, which is not what is measured."""
    session._database.close()


def figures_for(vaults: Sequence[Access]) -> list[Figure]:
    texts = [request.text for request in complex_requests(101)]
    sessions = [access.unlock(PASSPHRASE) for access in vaults]
    previews = [lambda n, session=s: timed(prepare, session, texts[n]) for s in sessions]
    figures = [
        compare("opening the page", [partial(open_page, s) for s in sessions], 9),
        compare("preparing a request", previews, len(texts) - 1),
        *searches(sessions[-1]),
    ]
    for session in sessions:
        leave(session)
    ages = [(access, size // long_log.A_DAY) for access, size in zip(vaults, SIZES, strict=True)]
    idle = [lambda _, a=access, d=days: unlock(a, d + 1) for access, days in ages]
    daily = [lambda n, a=access, d=days: unlock(a, d - 1 - n) for access, days in ages]
    return [
        *figures,
        replace(compare("unlock, retention set, nothing due", idle, 3), target="", met=True),
        compare("unlock, a day's entries due", daily, 5),
    ]


def measure() -> list[Figure]:
    # The offscreen platform has no window manager, and says so for each page.
    qInstallMessageHandler(lambda *_: None)
    _application = QApplication.instance() or QApplication(["aum", "-platform", "offscreen"])
    with ChatServer() as server:
        writers = (server.destination(), Destination("Clipboard", Kind.CLIPBOARD))
        with example_vault(*writers) as small, example_vault(*writers) as large:
            for access, size in zip((small, large), SIZES, strict=True):
                session = access.unlock(PASSPHRASE)
                long_log.fill(session, size)
                leave(session)
            return figures_for((small, large))
