"""Telling a text's language, and finding its greeting and sign-off in each."""

import random

import pytest

from aum_core.domain.languages import checked_language, language_name
from aum_core.language.detection import language_of, likeliest_language, usual_language
from aum_core.language.frame import frame_of

LETTERS = {
    "de": (
        *("Sehr geehrter Herr Vogel,", "Herr Vogel"),
        *("die Teller sind fertig und warten auf Sie.", "Mit freundlichen Grüßen"),
    ),
    "es": (
        *("Estimada Sra. Ortega:", "Sra. Ortega"),
        *("Los platos ya están listos y puede recogerlos mañana.", "Un cordial saludo,"),
    ),
    "fr": (
        *("Cher Monsieur Morel,", "Monsieur Morel"),
        *("Les assiettes sont prêtes et vous attendent.", "Bien cordialement,"),
    ),
    "it": (
        *("Cara Giulia,", "Giulia"),
        *("i piatti sono pronti e puoi ritirarli domani.", "Un abbraccio,"),
    ),
    "pt": (
        *("Prezado Sr. Nunes,", "Sr. Nunes"),
        *("Os pratos já estão prontos e pode vir buscá-los amanhã.", "Atenciosamente,"),
    ),
    "nl": (
        *("Beste meneer Visser,", "meneer Visser"),
        *("De borden zijn klaar en u kunt ze morgen ophalen.", "Met vriendelijke groet,"),
    ),
    "pl": (
        *("Szanowny Panie Nowak,", "Panie Nowak"),
        *("talerze są już gotowe i można je jutro odebrać.", "Z poważaniem"),
    ),
    "ru": (
        *("Уважаемый Иван Петрович!", "Иван Петрович"),
        *("Тарелки готовы, их можно забрать завтра после обеда.", "С уважением,"),
    ),
    "ja": ("青葉商事\n田中様", "田中様", "お皿ができあがりました。", "よろしくお願いいたします。"),
    "zh": ("王经理，您好！", "王经理", "您订的盘子已经做好了，明天可以来取。", "祝好！"),
}


@pytest.mark.parametrize("language", LETTERS)
def test_a_letter_has_its_language_greeting_and_sign_off(language):
    greeting, addressee, body, sign_off = LETTERS[language]
    text = f"{greeting}\n\n{body}\n\n{sign_off}\nInes"
    frame = frame_of(text)
    assert language_of(text) == language
    assert (frame.addressee, frame.signed) == (addressee, "Ines")
    assert text[frame.start : frame.end] == body


def test_a_name_that_is_a_greeting_elsewhere_is_a_name_in_english():
    assert frame_of("Cara,\n\nThe plates are ready for you to collect.").addressee == "Cara"


@pytest.mark.parametrize("text", ["population of Québec", "ok", "", "https://example.org/de/hilfe"])
def test_a_few_words_have_no_language(text):
    assert language_of(text) == ""


def test_short_messages_are_judged_together():
    assert usual_language(["bin gleich da", "danke dir", "bis morgen früh", "schlaf gut"]) == "de"


def test_no_character_stops_the_detector_or_hides_the_language():
    chance = random.Random(14)
    for _ in range(300):
        odd = chr(chance.choice([*range(0xA0), 0xD800, 0xFDD0, 0xFEFF, 0xFFFE, 0x10FFFF]))
        text = f"die Teller sind fertig {odd} und warten auf Sie"
        assert language_of(text) == likeliest_language(text) == "de", ascii(odd)


@pytest.mark.parametrize("typed", ["de", "DE", " german ", "de-XX"])
def test_a_language_goes_by_its_code_or_its_name(typed):
    assert language_name(checked_language(typed)) == "German"
