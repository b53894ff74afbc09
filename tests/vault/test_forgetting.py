"""History, forgetting one item, and deleting everything."""

import random
import threading
from contextlib import closing

import pytest

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import LogFilter
from aum_core.domain.errors import InvalidInput, NotFound, VaultLocked
from aum_core.domain.saved_work import SavedWork
from aum_core.vault import forgetting, upkeep
from aum_core.vault.folder import Folder
from tests.support.people import PASSPHRASE, fill_marked, marker, send
from tests.support.servers import PROTOCOLS
from tests.vault.on_disk import as_sqlite, plain_vault, snapshot

EARLIER = 'Once I said "ЖЩЮЯ",\nand QXZJVK \\ too.'
SECRET = "I hide the WQKZXJ letters from 鱈鰯鯨."


def places(access):
    """The decrypted pages of the vault and of every automatic backup."""
    backups = [backup.path for backup in Folder(access.home).backups.all()]
    assert backups
    assert set(snapshot(access.home)) == {
        "vault.db",
        "keys.json",
        *(f"backups/{path.name}" for path in backups),
    }
    return [plain_vault(path, PASSPHRASE) for path in (access.home, *backups)]


def search_terms(session):
    query = session._database.query
    terms = "fts5vocab(main, disclosure_search, row)"
    query(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.terms USING {terms}")
    return {term for (term,) in query("SELECT term FROM terms")}


def test_history_keeps_earlier_values_and_restores_them(session):
    profile = session.profile
    for value in ("Chess.", "Chess.", "Go."):
        profile.set_field("interests", value)
    profile.set_field("interests", "Row")
    profile.set_field("interests", "Rowing.", amending="Row")
    profile.delete_field("interests")
    assert [old.value for old in profile.history("interests")] == ["Rowing.", "Go.", "Chess."]
    profile.set_field("interests", profile.history("interests")[2].value)
    assert [field.value for field in profile.load().filled] == ["Chess."]
    assert profile.history("languages") == []


def test_nothing_of_a_forgotten_field_is_left_in_any_page(access, server):
    with access.create(PASSPHRASE)[0] as session:
        fill_marked(session)
        for kind in PROTOCOLS:
            session.destinations.add(server.destination(kind, kind.value))
        session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
        embeddings = []
        for value in (EARLIER, SECRET):
            session.profile.set_field("interests", value)
            server.chunks = ["As you know, ", value.upper()]
            for to in (*PROTOCOLS, "Clipboard"):
                send(session, to=str(to), pinned=("interests", "greetings"))
            sql = "SELECT embedding FROM fields WHERE name = 'interests'"
            embeddings.append(session._database.value(sql))
        send(session, to="openai", pinned=("interests",), edits={"interests": "Reworded VJXQZK."})
        send(session, f"say that {SECRET}", to="openai", dropped=frozenset({"interests"}))
        session.saved_work.keep(SavedWork(f"unsent: {SECRET}", SECRET))
    words = ["ЖЩЮЯ", "QXZJVK", "WQKZXJ", "鱈鰯鯨", "VJXQZK", marker("interests")]
    terms = {"жщю", "qxz", "wqk", "鱈鰯鯨"}
    traces = [text.encode() for text in (*words, "жщю", "鰯鯨")]
    traces += [vector[at : at + 32] for vector in embeddings for at in (0, 700, 1400)]
    for pages in places(access):
        assert all(word.encode() in pages for word in words)
        assert embeddings[1][:32] in pages

    with access.unlock(PASSPHRASE) as session:
        assert terms <= search_terms(session)
        result = session.forgetting.forget("Interests")
        for pages in places(access):
            assert [trace for trace in traces if trace in pages] == []
            assert marker("greetings").encode() in pages
        assert not terms & search_terms(session)
        session.backups.verify()
        assert session.profile.history("interests") == []
        assert len(session.profile.load().filled) == 59
        assert session.disclosures.page(LogFilter(search="WQKZXJ")) == []
        assert len(session.disclosures.page(LogFilter(search="Priya"))) == 9
        assert "interests" in session.disclosures.exposure("openai").fields
    assert result.entries == 10
    assert "cannot be recalled" in result.beyond_reach[0]
    assert "exports that you made yourself" in result.beyond_reach[-1]


def test_no_piece_is_left_where_the_search_index_divides_its_pages(access, session, server):
    """The index keeps the first term of each of its pages in a table of its own."""
    rng = random.Random(0)
    secret, other = ("".join(map(chr, rng.choices(range(0x4E00, 0x9000), k=n))) for n in (990, 990))
    session.profile.set_field("interests", secret)
    session.destinations.add(server.destination())
    for request in (secret, other):
        send(session, request)
    # As happens by itself once the log has grown.
    session._database.query("INSERT INTO disclosure_search (disclosure_search) VALUES ('optimize')")
    session.forgetting.forget("interests")
    pairs = {secret[at : at + 2] for at in range(len(secret) - 1)}
    for pages in places(access):
        with closing(as_sqlite(pages)) as plain:
            dividers = b"".join(
                t for (t,) in plain.execute("SELECT term FROM disclosure_search_idx")
            )
        assert [char for char in set(secret) - set(other) if char.encode() in dividers] == []
        assert [pair for pair in pairs if pair not in other and pair.encode() in pages] == []


def test_a_sample_is_forgotten_even_after_it_was_deleted(access, session, server):
    fill_marked(session)
    session.destinations.add(server.destination())
    send(session, pinned=("sample:2",))
    session.profile.delete_sample(2)
    assert session.forgetting.forget("sample:2").entries == 1
    assert not any(marker("sample2").encode() in pages for pages in places(access))


def test_forgetting_says_where_the_words_remain(access, session, tmp_path):
    session.profile.set_field("interests", SECRET)
    session.profile.set_field("fear_map", f"Above all: {SECRET}")
    session.backups.save(tmp_path / "saved")
    session.close()
    access.restore(tmp_path / "saved", PASSPHRASE, set_aside=True)
    with access.unlock(PASSPHRASE) as session:
        notes = session.forgetting.forget("interests").beyond_reach
    assert notes[:2] == (
        "The same words stand in “What worries me”.",
        f"An earlier vault is set aside in {access.set_aside_vaults()[0]}.",
    )


def test_the_copy_that_a_killed_restore_left_is_removed_too(access, session):
    session.profile.set_field("interests", SECRET)
    for name in (".vault.db.0123abcd.part", "vault.db.new"):
        (access.home / name).write_bytes((access.home / "vault.db").read_bytes())
    session.forgetting.forget("interests")
    assert not any(b"WQKZXJ" in pages for pages in places(access))


def test_two_programs_forgetting_at_once_both_reach_the_backups(access, session, monkeypatch):
    fill_marked(session)
    with access.unlock(PASSPHRASE) as other:
        second = threading.Thread(target=other.forgetting.forget, args=("languages",))
        traces_removed = forgetting.traces_removed

        def interleaved(database):
            if database is session._database:
                second.start()
                second.join(0.3)
            traces_removed(database)

        monkeypatch.setattr(upkeep.forgetting, "traces_removed", interleaved)
        session.forgetting.forget("interests")
        second.join()
        assert not any(marker("languages").encode() in pages for pages in places(access))


def test_only_a_field_or_a_sample_can_be_forgotten(session):
    for name, error in (("tier:Nucleus", InvalidInput), ("sample:9", NotFound), ("x", NotFound)):
        with pytest.raises(error):
            session.forgetting.forget(name)


def test_deleting_everything_leaves_nothing(access, session, tmp_path):
    fill_marked(session)
    session.backups.save(tmp_path / "saved")
    session.close()
    access.restore(tmp_path / "saved", PASSPHRASE, set_aside=True)
    access.unlock(PASSPHRASE).close()
    with access.unlock(PASSPHRASE) as one, access.unlock(PASSPHRASE) as other:
        one.forgetting.delete_everything()
        for locked in (one, other):
            with pytest.raises(VaultLocked):
                locked.profile.load()
    assert not access.home.exists()


def test_deleting_everything_spares_the_users_own_files(access, session):
    own = {"notes.txt": b"a", "backups/photos.zip": b"b", "set-aside-for-tax/2030.txt": b"c"}
    for name, content in own.items():
        (access.home / name).parent.mkdir(exist_ok=True)
        (access.home / name).write_bytes(content)
    session.forgetting.forget("interests")
    session.forgetting.delete_everything()
    assert snapshot(access.home) == own


def test_an_interrupted_deletion_is_finished_by_the_next_vault(access, session):
    session.close()
    (access.home / "vault.db").rename(access.home / "vault.db.deleted")
    assert not access.exists()
    access.create("new")[0].close()
    assert set(snapshot(access.home)) == {"vault.db", "keys.json"}


def test_a_vault_put_back_after_an_interrupted_deletion_stays(access, session):
    (access.home / "vault.db.deleted").touch()
    session.close()
    assert set(snapshot(access.home)) == {"vault.db", "keys.json"}


def test_deleting_everything_must_be_confirmed_in_words(aum, access, session):
    session.close()
    assert "Nothing was deleted" in aum("delete-everything", stdin="yes", code=1).stderr
    assert access.exists()
    aum("delete-everything", stdin="Delete everything\n")
    assert not access.home.exists()
