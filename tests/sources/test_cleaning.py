import pytest

from tests.sources.samples import pasted

OWN = "Hi Bo,\n\nFriday works.\n\nCheers,\nAna"


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 3 Mar 2025 at 09:00, Bo <bo@example.net> wrote:\n> When?",
        "On Mon, 3 Mar 2025 at 09:00, Bo Long <\nbo@example.net> wrote:\n\n> When?",
        "On Mon, 3 Mar 2025 at 09:00, Bo Long <bo@example.net\n> wrote:\n\n> When?",
        "On Mon, 3 Mar 2025 at 09:00, Bo wrote:\nWhen?\n\nBo",
        "Bo wrote:\n> When?",
        "Am 03.03.2025 um 09:00 schrieb Bo <bo@example.net>:\n> Wann?",
        "Le 3 mars 2025 à 09:00, Bo a écrit\xa0:\n> Quand ?",
        "El lun, 3 mar 2025 a las 9:00, Bo (<bo@example.net>) escribió:\n¿Cuándo?",
        "пн, 3 мар. 2025 г. в 09:00, Bo <bo@example.net>:\n> Когда?",
        "在 2025年3月3日 09:00，Bo 写道：\n> 什么时候",
        "-----Original Message-----\nWhen?",
        "---------- Forwarded message ---------\nFrom: Bo <bo@example.net>\n\nWhen?",
        "Begin forwarded message:\n\n> From: Bo\n> When?",
        "________________\nFrom: Bo\nSent: Monday\nSubject: Lunch\n\nWhen?",
        "Von: Bo\nGesendet: Montag\nAn: Ana\nBetreff: Essen\n\nWann?",
        "Bo <bo@example.net> schrieb am Mo.,\n9. März 2026, 16:02:\n\n> Wann?",
        "Bo Long\n03/03/2025 09:00 AM\nTo: Ana\ncc:\nSubject: Lunch\n\nWhen?",
        "bo@example.net on 03/03/2025 09:00:10 AM\nTo: Ana\ncc:\nSubject: Lunch\n\nWhen?",
        "Sent from my iPhone",
        "Sent from my Samsung Galaxy smartphone.",
        "Sent from my trusty toaster",
        "Von meinem iPad gesendet",
        "Get Outlook for Android<https://example.net/app>",
        "-- \nAna Ruiz | Surveyor\n0113 496 0000",
        "______________\nbirds mailing list\nbirds@example.net",
        "-- \nYou received this message because you are subscribed to Birds.",
        "DISCLAIMER\n\nThis email is confidential and may be privileged.\nSent in error? Say.",
    ],
)
def test_what_follows_the_sign_off_goes(rest):
    assert pasted(f"{OWN}\n\n{rest}\n") == [OWN]


@pytest.mark.parametrize(
    "text",
    [
        "On 3 May 1946 my grandmother wrote:\nnever lend a ladder.",
        "The trip\nFrom: Leeds\nTo: York\nDate: Monday",
        "Oops\n>.<\n>50 people came",
        "Done.\n\nSent from my desk, where it is raining.",
        "This email is confidential, so keep it to yourself.\n\nAna",
        "Ask the\nbirds mailing list",
        "fine -- really\n-_-",
        "[Draft] for Bo 👩‍🔧",
        "Code:\n```\na\n---\nb\n```",
    ],
)
def test_own_words_that_look_like_something_else_stay(text):
    assert pasted(text) == [text]


def test_answers_between_and_below_quotes_stay():
    text = "On 3/3/25 9:00, Bo wrote:\n> When?\nFriday.\n> Where?\n\nMine.\n"
    assert pasted(text) == ["Friday.\n\nMine."]


def test_lines_of_dashes_divide_texts_and_front_matter_goes():
    assert pasted("---\ntitle: Notes\n---\nok\n\n---\n\nok\n-----\nthree") == ["ok", "ok", "three"]


def test_text_is_storable_and_without_unseen_marks():
    assert pasted("a\0b\u200b \x1b[1mc\ud800") == ["ab c\ufffd"]


def test_an_accent_is_joined_to_its_letter():
    assert pasted("Zoe\u0308 is at the cafe\u0301") == ["Zo\xeb is at the caf\xe9"]
