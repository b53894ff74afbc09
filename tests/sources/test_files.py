import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aum_core.domain.errors import Cancelled, LimitExceeded
from aum_core.domain.text import storable
from aum_core.domain.work import Cancellation, ignore
from aum_core.domain.writing import Tally
from aum_core.sources import limits, meter, own_texts
from tests.sources.samples import CHAT, claude, export, mail, mailbox, multipart, zipped

MANIFEST = json.dumps({"data_files": [{"export_url": "https://example.net/1.zip"}]})


def nested(depth):
    return zipped({"inner": nested(depth - 1)}) if depth else "mine"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\x1f\x8b\x08", "Unpack it"),
        (bytes(range(256)), "not text"),
        ("<!DOCTYPE html><p>x", "web page"),
        ("id,to,body\n1,bo,hi\n2,cy,yo\n", "table"),
        ('{"name": "Ana"}', "no ChatGPT or Claude"),
        (MANIFEST, "download links"),
        (zipped({"m": MANIFEST}), "download links"),
        (zipped({"[Content_Types].xml": "<x/>"}), "office document"),
        (zipped({"a": b"\x89PNG", "b": '{"a": 1}'}), "found no mail"),
        (zipped({"a": CHAT})[:-30], "damaged or incomplete"),
        (zipped({"a": CHAT}, zipfile.ZIP_BZIP2), "unusual way"),
        (nested(limits.ZIP_DEPTH + 1), "nested more than"),
        ("ab " * limits.TEXT_CHARS, "limit is 100,000"),
        ("a" * (limits.PLAIN_FILE_BYTES + 1), "limit of 2.0 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_useless_file_is_named_with_the_cause_and_stops_nothing(read, save, content, cause):
    texts, tally = read(save(content, "odd.txt"), "mine")
    assert texts == ["mine"]
    [problem] = tally.problems
    assert problem.startswith("odd.txt")
    assert cause in problem


def test_a_missing_file_is_reported(read, tmp_path):
    assert read(tmp_path / "gone")[1].problems[0].startswith("gone: It cannot be read")


def test_a_damaged_member_spares_the_others(read):
    content = zipped({"a": "first note", "b": "second note"}, zipfile.ZIP_STORED)
    texts, tally = read(content.replace(b"first", b"burst"))
    assert texts == ["second note"]
    assert "/a: The file is damaged" in tally.problems[0]


def test_an_assistant_export_gives_only_its_conversations(read, save):
    members = {
        "conversations-000.json": export(claude("one", "answer")),
        "conversations-001.json": export(claude("two", uuid="c2")),
        "users.json": '[{"uuid": "u"}]',
        "chat.html": f"<html><script>{export(claude('no'))}</script>",
        "file-AbCdEfGhIjKlMnOpQrStUv-essay.txt": "theirs",
        "__MACOSX/._x": "theirs",
    }
    paths = [save(member, f"export/{name}") for name, member in members.items()]
    for source in (paths[0].parent, zipped(members), zipped({"outer": zipped(members)})):
        texts, tally = read(source)
        assert (texts, tally.problems) == (["one", "two"], [])


def test_files_sent_in_a_chat_are_not_read(read):
    chat = f"{CHAT}3/9/25, 8:17 PM - Bo: <attached: old.zip>\n"
    content = zipped({"chat": chat, "old.zip": zipped({"a": "theirs"}), "notes": "theirs"})
    assert read(content, me=["Ana"])[0] == ["on my way"]


def test_a_folder_may_mix_formats(read, save):
    for name, content in {"a": CHAT, "b/c": mailbox(mail("sent")), "d": "note", ".e": "x"}.items():
        save(content, f"all/{name}")
    folder = save(b"\x89PNG", "all/f").parent
    texts, tally = read(folder, folder, me=["Ana", "Ana Ruiz"])
    assert (sorted(texts), tally.problems) == (["note", "on my way", "sent"], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, encoding):
    assert read("Café at five\r\nAna".encode(encoding))[0] == ["Café at five\nAna"]


TURKISH = "Yarın toplantıya katılamayacağım, özür dilerim."


@pytest.mark.parametrize(
    "content",
    [
        TURKISH,
        f"3/9/25, 8:15 PM - Ana: {TURKISH}\n",
        mailbox(mail(TURKISH), mail(TURKISH, "Cc: x")),
    ],
)
def test_a_guessed_encoding_is_said_once_for_a_file(read, save, content):
    texts, tally = read(save(content.encode("cp1254"), "old"))
    assert set(texts) == {TURKISH}
    assert tally.notes == ["old is not UTF-8 and was read as cp1254. Check accents."]
    assert read(content)[1].notes == []


@pytest.mark.parametrize("before_the_cut", [-5, 1, 2, 3])
def test_utf8_may_first_show_at_the_end_of_the_head_or_after_it(read, before_the_cut):
    text = "a" * (limits.HEAD_BYTES - len(CHAT) + 1 - before_the_cut) + "😀 é"
    texts, tally = read(CHAT[:-1] + text)
    assert (texts[-1], tally.notes) == ("good" + text, [])


def test_bytes_that_do_not_fit_the_start_of_a_file_are_said(read):
    _, tally = read((CHAT + "a" * limits.HEAD_BYTES + " café au lait").encode("cp1252"))
    assert "could not be read" in tally.notes[0]


def test_too_much_is_refused_on_disk_or_unpacked(read, monkeypatch):
    monkeypatch.setattr(limits, "TOTAL_BYTES", 1_000)
    for content in ("a" * 1_001, zipped({"a": "a" * 1_001})):
        with pytest.raises(LimitExceeded, match=r"limit of 1\.0 kB"):
            read(content)


def test_a_zip_that_expands_too_far_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_EXPANSION_FLOOR_BYTES", 1_000)
    with pytest.raises(LimitExceeded, match="200 times its size"):
        read(zipped({"a": "a" * 1_000_000}))


@pytest.mark.parametrize(("step", "reports"), [(0, range(2, 3)), (1, range(5, 30))])
def test_progress_is_in_bytes_and_paced_by_the_clock(save, monkeypatch, step, reports):
    ticks = iter(range(1_000))
    monkeypatch.setattr(meter, "monotonic", lambda: next(ticks) * step)
    content = mailbox(*[mail("a" * 90_000, sender="bo@example.net")] * 10)
    paths = [save(content), save(zipped({"mail": content}))]
    seen = []
    list(own_texts(paths, ["ana"], Tally(), seen.append, Cancellation()))
    done = [progress.done for progress in seen]
    assert done == sorted(done)
    assert done[-1] == seen[0].total == sum(path.stat().st_size for path in paths)
    assert len(seen) in reports


def test_cancelling_stops_at_the_next_record(save):
    cancellation = Cancellation()
    texts = own_texts([save(zipped({"chat": CHAT}))], [], Tally(), ignore, cancellation)
    next(texts)
    cancellation.cancel()
    with pytest.raises(Cancelled):
        next(texts)


_WHOLE = [
    CHAT.encode(),
    export(claude("mine", "answer")).encode(),
    mailbox(multipart("mixed", "Content-Type: text/html\n\n<p>x&amp;"), mail("y")).encode(),
    zipped({"a": CHAT, "b": mail("y")}),
]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(_WHOLE), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=9))
def test_damage_anywhere_gives_storable_text_or_a_reason(read, save, whole, at, gone, noise):
    try:
        texts, tally = read(save(whole[:at] + noise + whole[at + gone :], "damaged"))
    except LimitExceeded:
        return
    assert texts or tally.skipped or tally.problems
    assert all(text and text == storable(text).strip() for text in texts + tally.problems)
