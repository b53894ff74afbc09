import pytest

from aum_core.decoding import encoding_of, unix_lines

WESTERN = "I’m Zoë: café, naïve, señor, Größe – “5 m³” for €3…"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        *((WESTERN, name) for name in ("utf-16-le", "utf-16-be")),
        ("Não é fácil, ações. ¿Qué? À bientôt, l'été, cœur. Þú, blåbær, col·legi", "cp1252"),
        ("I don’t say “café” – naïve", "mac_roman"),
        ("Byłem w domu, może później pójdę do miasta.", "cp1250"),
        ("Я люблю играть в шахматы и читать книги по вечерам.", "cp1251"),
        ("Μου αρέσει να διαβάζω βιβλία και να παίζω σκάκι.", "cp1253"),
        ("私は週末に本を読んだり、散歩をしたりするのが好きです。", "cp932"),
        ("我喜欢在周末看书，也喜欢和朋友一起去公园散步。", "gb18030"),
        ("ฉันชอบอ่านหนังสือและเดินเล่นในสวนในวันหยุดสุดสัปดาห์", "cp874"),
        ("저는 주말에 책을 읽고 산책하는 것을 좋아합니다.", "cp949"),
    ],
)
def test_text_is_read_as_it_was_written(text, encoding):
    text = f"field,answer\ninterests,{text}\n"
    content = text.encode(encoding)
    assert content.decode(encoding_of(content)) == text


def test_the_start_of_a_file_may_end_inside_a_character():
    assert encoding_of("café".encode()[:-1], whole=False) == "utf-8"


def test_one_stray_byte_does_not_make_utf8_something_else():
    assert encoding_of(WESTERN.encode() + b" caf\xe9") == "utf-8"


def test_line_ends():
    assert unix_lines("a\r\nb\rc\r\r\nd\n\ne\u2028") == "a\nb\nc\nd\n\ne\u2028"
