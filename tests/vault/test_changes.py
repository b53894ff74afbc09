import pytest

from aum_core.domain.changes import Change
from aum_core.domain.errors import InvalidInput
from aum_core.domain.saved_work import SavedWork
from aum_core.services.keys import new_recovery_code
from aum_core.vault.changes import PARTS
from tests.support.people import PASSPHRASE, fill_example, prepare, send


@pytest.fixture
def watched(session, server):
    fill_example(session)
    session.destinations.add(server.destination())
    assert session.take_changes() == Change.EVERYTHING
    return session


def test_every_table_belongs_to_a_part(session):
    tables = session._database.query(
        """SELECT name FROM pragma_table_list
        WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'"""
    )
    assert {name for (name,) in tables} == set(PARTS)


@pytest.mark.parametrize(
    ("work", "change"),
    [
        (prepare, Change.NOTHING),
        (send, Change.LOG),
        (lambda s: s.profile.set_field("greetings", "None."), Change.MODEL),
        (lambda s: s.profile.confirm_field("greetings"), Change.MODEL),
        (lambda s: s.settings.change(k=3), Change.SETTINGS),
        (lambda s: s.destinations.set_cap("Server", 3), Change.WRITERS),
        (lambda s: s.audiences.remove("Friend"), Change.AUDIENCES),
        (lambda s: s.saved_work.keep(SavedWork("unsent")), Change.SAVED_WORK),
    ],
)
def test_work_says_what_it_changed_once(watched, work, change):
    work(watched)
    assert [watched.take_changes(), watched.take_changes()] == [change, Change.NOTHING]


def test_work_that_is_rolled_back_changed_nothing(watched):
    def half_done():
        with watched._database.transaction():
            watched.settings.change(k=3)
            watched.profile.set_field("greetings", "")

    with pytest.raises(InvalidInput):
        half_done()
    assert watched.take_changes() == Change.NOTHING


def test_forgetting_is_an_erasure(watched):
    watched.forgetting.forget("greetings")
    assert Change.ERASURE | Change.MODEL in watched.take_changes()


def test_another_programs_write_may_have_changed_anything(watched, access):
    with access.unlock(PASSPHRASE) as other:
        other.settings.change(k=3)
    assert watched.take_changes() == Change.EVERYTHING


def test_watching_goes_on_under_a_new_key(watched):
    watched.keys.rotate(PASSPHRASE, new_recovery_code())
    watched.take_changes()
    watched.settings.change(k=3)
    assert watched.take_changes() == Change.SETTINGS
