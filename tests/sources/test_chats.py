"""Chats other than WhatsApp's of today: only the user's words, with who read them and when."""

import json
from datetime import date

import pytest

from aum_core.domain.writing import Source
from aum_core.sources.records import Skip
from tests.sources import chat_exports as exports
from tests.sources.chat_exports import MINE, THEIRS, slack, slack_day, telegram, with_headings
from tests.sources.samples import pasted

ME = ["Ana", "Me"]
TEXTS = {
    Source.TELEGRAM: exports.TELEGRAM,
    Source.SIGNAL: exports.SIGNAL,
    Source.IMESSAGE: exports.IMESSAGE,
    Source.DISCORD: exports.DISCORD,
}


@pytest.mark.parametrize(
    ("source", "content"), [*TEXTS.items(), (Source.SLACK, exports.SLACK)], ids=lambda x: x[:9]
)
def test_each_export_gives_the_users_words_their_reader_and_the_day(whole, source, content):
    found = whole(content, me=ME)
    assert [own.text for own in found] == MINE
    for own in found:
        assert own.source is source
        assert [person.name for person in own.recipients] == ["Bo"]
        assert abs(own.sent_at.date() - date(2025, 3, 3)).days <= 1
    assert [own.text for own in whole(content, me=["Bo"])] == [THEIRS]


@pytest.mark.parametrize("source", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_on_windows_reads_the_same(read, source, encoding):
    assert read(TEXTS[source].replace("\n", "\r\n").encode(encoding), me=ME)[0] == MINE


@pytest.mark.parametrize("source", TEXTS)
def test_an_export_given_twice_is_read_once(read, source):
    texts, tally = read(TEXTS[source], TEXTS[source], me=ME)
    assert (texts, tally.skipped[Skip.DUPLICATE.value]) == (MINE, 2)


def test_telegram_leaves_out_what_was_forwarded_quoted_or_said_to_a_bot(read):
    pieces = [{"type": "blockquote", "text": "their words"}, "so ", {"type": "bold", "text": "no"}]
    chats = [
        telegram({"text": pieces}, {"text": "news", "forwarded_from": "A paper"}),
        telegram({"text": "/start"}, kind="bot_chat"),
    ]
    everything = {"about": "Data that you asked Telegram for", "chats": {"list": chats}}
    assert read(json.dumps(everything), me=ME)[0] == ["so no"]


def test_a_cut_telegram_export_keeps_what_came_before_and_says_so(read):
    texts, tally = read(exports.TELEGRAM[:-40], me=ME)
    assert texts == MINE[:1]
    assert len(tally.problems) == 1


def test_slack_reads_as_it_showed_without_notices_quotes_code_or_uploads(read):
    export = slack(
        {"text": "&gt; their words\n<@U2> see <https://example.org|this> &amp; ```x = 1```that"},
        {"subtype": "channel_join", "text": "<@U1> has joined the channel"},
        **{"__uploads/F1/brief.txt": "A client wrote this.", "README.md": "About this export."},
    )
    assert read(export, me=ME)[0] == ["@Bo see this & that"]


def test_one_day_of_slack_without_its_names_is_refused(read):
    texts, tally = read(slack_day({"text": "whose is this"}), me=ME)
    assert not texts
    assert "Choose the whole export" in tally.problems[0]


@pytest.mark.parametrize(
    "heading",
    [
        "03.03.25 12:0{minute}:00: {name}: ",
        "3/3/25, 12:0{minute}:00 PM: {name}: ",
        "03/03/2025, 12 h 0{minute} - {name}: ",
        "[12:0{minute}, 3/3/2025] {name}: ",
        "1 de mar., 12:0{minute} - {name}: ",
        "2025年3月3日 下午3:0{minute} - {name}: ",
        "{name}, [03.03.2025 12:0{minute}]\n",
        "12:0{minute} <{name}> ",
        "{name} (12:0{minute}): ",
        "{name}  12:0{minute} PM\n",
        "{name} — Today at 12:0{minute} PM\n",
        "**{name}:** ",
        "{name}: ",
    ],
)
def test_any_text_with_speakers_is_read_by_speaker(read, heading):
    names = enumerate(["Ana", "Bo", "Ana"])
    talk = with_headings(*(heading.format(minute=at, name=name) for at, name in names))
    assert read(talk, me=ME)[0] == pasted(talk, ME) == MINE


@pytest.mark.parametrize(
    "text",
    [
        "Monday: dentist\nTuesday: the roof\nMonday: rest",
        "Flour: two cups\nSugar: one cup\nEggs: three",
        "Dear Bo,\n\nWhere: the hall\nWhen: at eight\n\nSee you at 9:30\nAna",
        "Mar 03, 2025 12:00:00 PM\nI walked to the lake and back today.",
    ],
)
def test_labels_and_dates_in_the_users_own_text_are_no_speakers(read, text):
    assert read(text, me=ME)[0] == [text]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("<!DOCTYPE html><html><head><title>Exported Data</title>", "choose JSON"),
        ('{"guild": {"id": "0"}, "messages": []}', "choose TXT"),
        ('[{"ID": 1, "Timestamp": "2025", "Contents": "hi"}]', "Discord's data package"),
        ('{"participants": [], "messages": [{"sender_name": "Bo"}]}', "Messenger or Instagram"),
        ('<?xml version="1.0"?><smses count="1">', "backup of text messages"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nHello", "subtitles"),
        ("Bo Li\n  10:00 AM\ncan you\n\nAna\n  10:01 AM\nsure\n", "copied from Slack"),
        (f"```json\n{exports.TELEGRAM}\n```", "another line before it"),
        (f"// saved today\n{exports.TELEGRAM}", "another line before it"),
        ("From\xa0bo at example.org  Mon Mar  3 09:00:00 2025\nFrom: Bo\n\nHi", "first line"),
    ],
)
def test_an_export_that_is_not_read_is_named_once_even_in_a_folder(read, save, content, advice):
    save(content, "export/one")
    texts, tally = read(save(content, "export/two").parent)
    assert not texts
    assert len(tally.problems) == 1
    assert advice in tally.problems[0]


def test_two_of_one_name_in_telegram_are_two_authors(read):
    group = telegram({"text": "mine", "from_id": "user1"}, {"text": "hers", "from_id": "user2"})
    assert read(json.dumps(group), me=["Ana"])[0] == ["mine"]
    assert read(json.dumps(group), me=["Ana (2)"])[0] == ["hers"]


@pytest.mark.parametrize("quote", [">>> their words\nand more", ">their words"])
def test_a_quote_in_a_chat_is_not_the_users(read, quote):
    assert read(exports.DISCORD.replace("great", f"great\n{quote}"), me=ME)[0] == MINE


@pytest.mark.parametrize("tapback", ["Reacted 😂 to “works”", "Le gusta “works”", "Liked an image"])
def test_a_tapback_is_not_the_users_writing(read, tapback):
    assert read(exports.IMESSAGE.replace(f"Liked “{THEIRS}”", tapback), me=ME)[0] == MINE


def test_only_telegrams_own_notices_are_left_out_as_notices(read):
    chat = telegram({"type": "Message", "text": "mine"}, {"type": "service", "text": "pinned"})
    assert read(json.dumps(chat), me=ME)[0] == ["mine"]
