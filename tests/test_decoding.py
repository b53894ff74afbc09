import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aum_core.decoding import decode, unix_lines
from aum_core.domain.errors import InvalidInput
from aum_core.services.text_input import read_secret, read_text

WESTERN = "I’m Zoë: café, naïve, señor, Größe – “5 m³” for €3…"
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@pytest.mark.parametrize("form", ["{}", "field,answer\ninterests,{}\n"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in UNICODE),
        ("Привет, как дела?", "utf-16-le"),
        ("café", "cp1252"),
        ("That costs £5", "cp1252"),
        ("I don’t think so", "cp1252"),
        ("Grüße aus München", "cp1252"),
        ("¿Vienes mañana?", "cp1252"),
        ("Não é fácil, ações. ¿Qué? À bientôt, l'été, cœur. Þú, blåbær, col·legi", "cp1252"),
        ("Je serai en retard à la réunion, désolé.", "mac_roman"),
        ("Byłem w domu, może później pójdę do miasta.", "cp1250"),
        ("Cześć, będę trochę później.", "cp1250"),
        ("Mój syn ma się dobrze", "cp1250"),
        ("Děkuji za zprávu, ozvu se zítra.", "cp1250"),
        ("Yarın toplantıya katılamayacağım, özür dilerim.", "cp1254"),
        ("Merhaba Ayşe, nasılsın?", "cp1254"),
        ("Ačiū už laišką, atsakysiu rytoj.", "cp1257"),
        ("שלום, מה שלומך היום?", "cp1255"),
        ("Я люблю играть в шахматы и читать книги по вечерам.", "cp1251"),
        ("Μου αρέσει να διαβάζω βιβλία και να παίζω σκάκι.", "cp1253"),
        ("私は週末に本を読んだり、散歩をしたりするのが好きです。", "cp932"),
        ("我喜欢在周末看书，也喜欢和朋友一起去公园散步。", "gb18030"),
        ("ฉันชอบอ่านหนังสือและเดินเล่นในสวนในวันหยุดสุดสัปดาห์", "cp874"),
        ("저는 주말에 책을 읽고 산책하는 것을 좋아합니다.", "cp949"),
    ],
)
def test_text_is_read_as_it_was_written_and_a_guess_is_said(text, encoding, form):
    decoded = decode(form.format(text).encode(encoding))
    assert decoded.text == form.format(text)
    assert bool(decoded.warning("It")) is (encoding not in UNICODE)


@settings(derandomize=True)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example('<meta charset="cp1251"> café')
@example("1+AGE-2 ~{<:Ky~} \x1b$B$3$s\x1b(B")
@example("GIF89a é")
def test_valid_utf8_is_never_misread(text):
    assert decode(text.encode()).text == text


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(InvalidInput, match="The input is not text"):
        read_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "The input")


@settings(derandomize=True)
@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff\r\n")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"]),
)
@example("+/v8-correct horse", "utf-8")
@example("# coding: cp1252 é", "utf-8")
def test_a_passphrase_file_gives_exactly_its_passphrase(passphrase, encoding):
    mark = "\ufeff" if "16" in encoding else ""
    assert read_secret(f"{mark}{passphrase}\r\n".encode(encoding), "It") == passphrase


def test_the_encoding_of_a_passphrase_is_never_guessed():
    with pytest.raises(InvalidInput, match="not UTF-8"):
        read_secret("Grüße aus München".encode("cp1252"), "It")
    # A vault may have been made with such a file, so it must keep its zero bytes.
    assert read_secret("horse".encode("utf-16-le"), "It") == "h\0o\0r\0s\0e\0"
    assert read_secret("\ufeffho".encode("utf-32-le"), "It") == "\0h\0o\0"


def test_line_ends():
    assert unix_lines("a\r\nb\rc\r\r\nd\n\ne\u2028") == "a\nb\nc\nd\n\ne\u2028"
