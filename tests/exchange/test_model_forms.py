"""A model file as people really bring it gives the same model as the clean one, or a reason."""

import csv
import io
import json

import pytest

from aum_core import bundled
from aum_core.domain.errors import InvalidInput

ANSWERS = {
    "core_values": 'I say "no", often;\nand twice.',
    "sense_of_humour": "Dry – très “sec”.",
    "interests": "- chess",
    "decision_behaviour": "Slowly.",
}
ROWS = [
    ["tier", "field", "question", "answer", "sharing"],
    ["Nucleus", "core_values", "What, then?", ANSWERS["core_values"], "local"],
    ["Shell1_Psychological", "sense_of_humour", "?", ANSWERS["sense_of_humour"], ""],
    ["Shell2_Cognitive", "interests", "?", "'- chess", "never"],
    ["Shell2_Cognitive", "languages", "?", "", ""],
    ["Shell3_Behavioural", "decision_behaviour", "?", "Slowly.", ""],
]
DOCUMENT = {row[0]: {row[1]: ANSWERS[row[1]]} for row in ROWS if row[1] in ANSWERS}
JSON = json.dumps(DOCUMENT | {"sharing": {"interests": "never"}}, indent=1, ensure_ascii=False)


def sheet(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


CSV = sheet()
EITHER = {
    "clean": str.encode,
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "two byte-order marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Ctrl+Z": lambda text: f"\n\n{text}\x1a".encode(),
    "code fence": lambda text: f"```json\n{text}\n```\n".encode(),
    "American": lambda text: text.replace("our", "or").replace("Behavior", "behavior").encode(),
    "spaces and capitals": lambda text: text.replace("core_values", " Core Values").encode(),
    "labels": lambda text: text.replace("core_values", "What matters most").encode(),
    "wide letters": lambda text: text.replace("never", "Ｎｅｖｅｒ").encode(),
}
SHEETS = {
    "semicolons": sheet(delimiter=";"),
    "tabs": sheet(delimiter="\t"),
    "all quoted": sheet(quoting=csv.QUOTE_ALL),
    "spaces around quotes": sheet(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "separator line": "sep=;\n" + sheet(delimiter=";"),
    "title": "My model,,,,\n\n" + CSV,
    "title in brackets": "[Draft] My model\n" + CSV,
    "title with a quote": '"Me" so far\n' + CSV,
    "blank rows": sheet([part for row in ROWS for part in (row, [], [""] * 5)]),
    "repeated header": sheet([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "columns reordered": sheet([row[::-1] for row in ROWS]),
    "empty columns": sheet([["", *row, ""] for row in ROWS]),
    "row numbers": sheet([[number or "", *row] for number, row in enumerate(ROWS)]),
    "other headings": sheet([["Tier", "Field name", "Q", "Your answer", "Share"], *ROWS[1:]]),
    "apostrophe dropped": CSV.replace("'-", "-"),
    "no last line end": CSV.rstrip(",\n"),
}


def check(plan):
    assert {change.name: change.new for change in plan.fields} == ANSWERS
    assert [(rule.subject, rule.new) for rule in plan.rules] == [("interests", "never")]


@pytest.mark.parametrize("text", [CSV, JSON], ids=["csv", "json"])
@pytest.mark.parametrize("form", EITHER)
def test_either_format(form, text, session):
    check(session.transfer.plan(EITHER[form](text)))


@pytest.mark.parametrize("form", SHEETS)
def test_sheets(form, session):
    check(session.transfer.plan(SHEETS[form].encode()))


def test_the_papers_32_fields_alone(session):
    specs = [spec for spec in bundled.fields().values() if spec.source == "instrument"]
    document = {}
    for spec in specs:
        document.setdefault(spec.tier.key, {})[spec.name] = spec.example
    plan = session.transfer.plan(json.dumps(document).encode())
    assert [(c.name, c.new) for c in plan.fields] == [(s.name, s.example) for s in specs]
    assert (len(plan.fields), plan.rules, plan.notes) == (32, (), ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("PK\x03\x04", "Save it as CSV"),
        ("just a letter", "neither a model in JSON nor a CSV"),
        ("[]", "must be a JSON object"),
        ('{"other": 1}', "none of the tiers"),
        ('{"Nucleus": {},\n]', "not valid JSON.*line 2"),
        ('// mine\n{"Nucleus": {}}', "not valid JSON.*line 1"),
        pytest.param('{"a":' * 500_000, "nested too deeply", id="deep"),
        ('{"interests": "a"}', "interests: A field belongs under its tier"),
        ('{"Nucleus": {"interests": "a"}}', "belongs under Shell2_Cognitive"),
        ('{"Nucleos": {"core_values": "a"}}', "Nucleos: .*Did you mean Nucleus"),
        ('{"Nucleus": {"core_value": "a"}}', "Nucleus > core_value: .*Did you mean core_values"),
        ('{"Nucleus": {"core_values": "a", "core_values": "b"}}', "given twice"),
        ('{"Nucleus": {}, "Nucleus": {}}', "given twice"),
        ('{"Nucleus": {"core_values": ["a"]}}', "must be text"),
        ('{"Nucleus": {"core_values": "\\ud800"}}', "not text"),
        ('{"sharing": {"interests": "no"}}', "no sharing rule called 'no'"),
        ('{"samples": [{"task": "factual", "request": "a", "text": "b"}]}', "samples > 1"),
        ("field,answer\n\nintrests,a", "row 3: .*Did you mean interests"),
        ("field,answer\ninterests,a\nInterests,b", "row 3: .*twice; it was first at row 2"),
        ("field,answer,value\ninterests,a,b", "row 1: The column answer is given twice"),
        ("field,answer\n,an answer", "row 2: There is no field"),
        ("field,answer\ninterests,chess, go", "row 2: .*under no heading"),
        ("field,answer,\ninterests,chess, go", "row 2: .*under no heading"),
        ('field,answer\ninterests,"No" is my word', "row 2: .*double quote"),
        ('field,answer\ninterests,"chess\nlanguages,Welsh', "row 2: .*double quote"),
        ('field,answer\ninterests,"chess\nlanguages,"Welsh"\n', "row 2: .*double quote"),
        ("field,answer\ninterests,#NAME?", "row 2: .*took it for a formula"),
    ],
    ids=lambda value: value[:40],
)
def test_a_refusal_names_its_cause_and_place(text, reason, session):
    with pytest.raises(InvalidInput, match=reason):
        session.transfer.plan(text.encode())


def test_a_stray_byte_in_utf8_never_passes_in_silence(session):
    content = "field,answer\ninterests,“é” – ü\nlanguages,".encode() + b"\xe7a va"
    assert "not UTF-8" in session.transfer.plan(content).notes[0]
    with pytest.raises(InvalidInput, match="not UTF-8"):
        session.transfer.plan(b"\xef\xbb\xbf" + content)


def test_what_is_left_out_or_guessed_is_said(session):
    plan = session.transfer.plan("field,answer,mood\ninterests,café,ok\n,,fine".encode("cp1252"))
    assert plan.notes == (
        "The file is not UTF-8 and was read as cp1252. Check accents.",
        "The column 'mood' was left out.",
        "A row with no field was left out: 'fine'.",
    )
    plan = session.transfer.plan(b'{"Nucleus": {}, "author": "Jo"}')
    assert plan.notes == ("'author' is not part of a model, and was left out.",)


def test_a_file_full_of_mistakes_lists_the_first_twenty(session):
    with pytest.raises(InvalidInput) as refusal:
        session.transfer.plan(b"field,answer\n" + b"hobby,a\n" * 600_000)
    assert str(refusal.value).splitlines()[20:] == [
        "row 21: There is no field called 'hobby'.",
        "… and more.",
    ]
