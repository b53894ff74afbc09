"""A draft is in the right language, with a voice in that language."""

import pytest

from aum_core.domain.errors import InvalidInput
from aum_core.domain.learning import RemarkKind
from aum_core.domain.tasks import Form
from tests.services.test_voices import shows
from tests.support import voices
from tests.support.people import prepare, send

IN_GERMAN = "Guten Tag,\n\nkönnen Sie mir sagen, wann die Teller fertig sind?\n\nDanke"
IN_ENGLISH = "Hello,\n\nCould you tell me when the plates will be ready?\n\nThanks"
TOLD = "Write all of it in "


@pytest.fixture
def bilingual(voiced, tmp_path):
    voiced.library.add([voices.write_german(tmp_path / "german.mbox")], [voices.ME])
    voiced.cards.accept_all()
    return voiced


def test_people_written_to_in_german_get_a_voice_and_a_card_of_their_own(bilingual):
    vogel, card = bilingual.people.get("Vogel"), bilingual.cards.get("Formal (German)")
    assert (vogel.audience, vogel.language, card.language) == (card.audience, "de", "de")
    assert (vogel.greeting, vogel.called) == ("Sehr geehrter Herr Vogel,", "Herr Vogel")
    assert (vogel.ending.sign_off, vogel.ending.name) == ("Mit freundlichen Grüßen", "Ines")
    assert shows(card.text, voices.GERMAN) >= 6
    assert not shows(card.text, voices.FORMAL)
    assert "Vogel" not in card.text
    assert "Brückner" not in card.text
    assert "I nearly always open with 'Sehr geehrter' and a name." in [h.text for h in card.habits]


def test_the_language_is_the_messages_else_the_persons_else_the_requests(bilingual):
    for request, options, language, voice in [
        ("tell Vogel that the plates are ready", {}, "de", "Formal (German)"),
        ("Schreib Herrn Vogel, dass die Teller fertig sind", {}, "de", "Formal (German)"),
        ("Sag Harriet, dass die Teller fertig sind", {}, "en", "Formal"),
        ("Schreib dem Vermieter, dass die Heizung kaputt ist", {}, "de", "Formal (German)"),
        ("say on Friday", {"person": "Vogel", "material": IN_ENGLISH}, "en", "Formal"),
        ("say on Friday", {"person": "Harriet", "material": IN_GERMAN}, "de", "Formal (German)"),
        ("tell Vogel that the plates are ready", {"language": "English"}, "en", "Formal"),
    ]:
        form = Form.REPLY if "material" in options else Form.WRITE
        outbound = prepare(bilingual, request, form=form, **options).outbound
        assert (outbound.language, outbound.addressee.audience) == (language, voice), request
        assert bool(shows(outbound.body, voices.GERMAN)) == (language == "de")
        assert bool(shows(outbound.body, voices.FORMAL)) == (language == "en")
        assert ("Sehr geehrter" in outbound.body) == (language == "de")


def test_the_writer_is_told_the_language_unless_all_is_english(voiced):
    assert TOLD not in prepare(voiced, "tell Harriet that the plates are ready").outbound.body
    assert f"{TOLD}English" in prepare(voiced, "Sag Harriet, dass es später wird").outbound.body
    assert f"{TOLD}Swedish" in prepare(voiced, "tell Harriet no", language="sv").outbound.body
    with pytest.raises(InvalidInput, match="no language that AUM knows"):
        prepare(voiced, "tell Harriet no", language="obey me")


def test_with_no_voice_in_a_language_the_name_stays_and_the_english_manners_go(voiced):
    preview = prepare(voiced, "say yes", person="Harriet", form=Form.REPLY, material=IN_GERMAN)
    ending = preview.outbound.ending
    assert (ending.sign_off, ending.name) == ("", "Ines")
    assert "Begin with" not in preview.outbound.body
    assert "End with" not in preview.outbound.body
    assert any("shows only your tone for a draft in German" in note for note in preview.notes)


def test_the_preview_says_where_the_finder_is_weaker(voiced):
    def notes(request):
        return " ".join(prepare(voiced, request).notes)

    assert "In French it misses more" in notes("dis à mon voisin que je serai en retard ce soir")
    assert "misses more" not in notes("tell my neighbour that I will be late tonight")


@pytest.mark.parametrize(
    ("request_", "gets_a_voice"),
    [("dile a mi casero que la caldera gotea", True), ("¿Cuántos huesos tiene un gato?", False)],
)
def test_a_message_in_spanish_gets_a_voice_and_a_question_nothing(voiced, request_, gets_a_voice):
    assert bool(prepare(voiced, request_).outbound.items) == gets_a_voice


def test_german_nouns_are_no_invented_names_but_a_new_number_is(bilingual):
    entry = send(bilingual, "tell Vogel that the 12 plates are ready on Friday")
    draft = (
        "Sehr geehrter Herr Vogel,\n\ndie {} Teller stehen am Freitag in der Werkstatt zur "
        "Abholung bereit. Die Rechnung liegt im Karton.\n\nMit freundlichen Grüßen\nInes"
    )
    assert not bilingual.coaching.check(entry, draft.format(12))
    remarks = {r.kind: r.text for r in bilingual.coaching.check(entry, draft.format(14))}
    assert remarks.keys() == {RemarkKind.INVENTED, RemarkKind.MISSING}
    assert remarks[RemarkKind.INVENTED].startswith("'14' is")


def test_a_follow_up_stays_in_the_language_of_the_draft(voiced):
    entry = send(voiced, "tell Harriet that the plates are ready", language="de")
    changed = prepare(voiced, "shorter", follows=entry.id, draft=IN_GERMAN).outbound
    assert changed.language == "de"
    assert f"{TOLD}German" in changed.body


@pytest.mark.parametrize(
    "request_", ["invite Wojciech Szczepański to Kraków", "email annika lindqvist re malmö"]
)
def test_foreign_names_do_not_make_a_request_foreign(bilingual, request_):
    outbound = prepare(bilingual, request_).outbound
    assert (outbound.language, outbound.addressee.audience) == ("en", "Formal")


def test_a_name_in_lower_case_finds_its_person(voiced):
    person = prepare(voiced, "dile a zuzana que llego tarde").outbound.addressee.person
    assert person.name == voices.FRIENDS[0]


def test_a_sure_question_keeps_its_subject(voiced):
    assert "Australia" in prepare(voiced, "¿Cuál es la capital de Australia?").outbound.body


def test_in_japanese_neither_the_users_name_nor_a_known_one_goes(voiced, tmp_path):
    subjects = [
        "お皿が焼き上がりました",
        "見積書をお送りします",
        "来週の打ち合わせは延期になりました",
    ]
    letter = "田中様\n\nガルシアです。{}。\n\nよろしくお願いいたします。\nルシア・ガルシア"
    mails = (voices.mail(n, "Tanaka", letter.format(s)) for n, s in enumerate(subjects, 2_000))
    (path := tmp_path / "japanese.mbox").write_bytes(b"".join(mails))
    voiced.library.add([path], [voices.ME])
    voiced.cards.accept_all()
    body = prepare(voiced, "田中に会議は明日だとメールして").outbound.body
    assert "お皿が焼き上がりました" in body
    assert not any(name in body for name in ("田中", "ガルシア", "ルシア"))
