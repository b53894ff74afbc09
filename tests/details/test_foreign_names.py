"""In another language the names go, and the rest of the text stays."""

import re

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "Guten Tag Frau <Varga>,\n\nkönnen Sie die Teller und Schüsseln bis zur Eröffnung in "
        "<Tübingen> liefern? Die Rechnung geht an <Sabine Kröger>.\n\nViele Grüße\n<Konrad Vogel>"
        "\n<Brückner Gastro GmbH>\n<Reutlingen>",
        "sag zu, Lieferung am Freitag in die Werkstatt",
        "Mit freundlichen Grüßen",
        "napisz do szefa że jutro biorę urlop",
        "Mógłbyś odpisać <Łukaszowi>, że prezentacja gotowa?",
        "vraag de buren of ze de planten water willen geven",
        "Een kaartje aan <Gijs> vanuit <Portugal>, mooi weer en veel vis gegeten.",
        "dile a <Marta> que mañana llego tarde a la reunión del colegio",
        "Demande à <Capucine> si elle peut garder le chat pendant les vacances.",
        "Можешь спросить у <Тимура>, во сколько отходит электричка?",
        "<田中>さんと皆さんに明日の会議に遅れると伝えて",
        "告诉<王>经理，我明天请假",
        "Hola <Lucía>,",
        "Schreib <Jürgen>, dass <Fischer> morgen nicht kommen kann",
        "message <joão gonçalves> re <são paulo> trip",
        "tell <zuzana petrik> im late",
    ],
)
def test_names_are_found_and_nothing_else(finder, marked):
    text = re.sub("[<>]", "", marked)
    assert [text[span.start : span.end] for span in finder.find(text)] == re.findall(
        "<(.*?)>", marked
    )
