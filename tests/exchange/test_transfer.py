"""Exporting and importing again, what an import may change, and its limits."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aum_core.domain.errors import InvalidInput, LimitExceeded, VaultError
from aum_core.domain.profile import Sharing
from aum_core.domain.tasks import TaskType
from tests.support.people import PASSPHRASE, fill_example

SAMPLE = {"task": "creative", "request": "a poem", "text": "Roses."}
AWKWARD = (
    st.text("ab_ \n\t\"',;|=-+@\\é鱈\u2028\ufeff\x1a", max_size=30).map(str.strip).filter(bool)
)


def plan(session, **document):
    return session.transfer.plan(json.dumps(document).encode())


def model(session):
    profile = session.profile.load()
    samples = [(s.task, s.request, s.text) for s in profile.samples]
    return {field.key: field.value for field in profile.filled}, samples, profile.rules


def test_an_export_imports_as_the_same_model(session, blank):
    fill_example(session)
    session.profile.set_sharing("tier:Nucleus", Sharing.NEVER)
    session.profile.set_sharing("sample:2", Sharing.LOCAL)
    session.profile.set_sharing("fear_map", Sharing.ANYWHERE)
    with blank() as other:
        other.transfer.apply(other.transfer.plan(session.transfer.as_json().encode()), loosen=True)
        assert model(other) == model(session)


@settings(max_examples=60)
@given(AWKWARD)
@example("Like this:\nsnake_case, or\nNucleus;")
@example("'=1+1")
def test_any_answer_survives_both_formats(blank, text):
    with blank() as one, blank() as other:
        one.profile.set_field("provenance_record", text)
        for export in (one.transfer.as_json(), one.transfer.as_csv()):
            found = other.transfer.plan(export.encode())
            assert [(c.name, c.new) for c in found.fields] == [("provenance_record", text)]
            assert found.rules == found.notes == ()


def test_importing_ones_own_export_changes_nothing(session):
    fill_example(session)
    session.profile.set_field("interests", "Chess.\r\nGo.")
    session.profile.add_sample(TaskType.CREATIVE, "a poem", "Roses.\r\nViolets.")
    for export in (session.transfer.as_json(), session.transfer.as_csv()):
        assert session.transfer.plan(export.encode()).empty


def test_an_answer_is_never_exported_as_a_formula(session):
    session.profile.set_field("interests", "=1+1")
    assert '"\'=1+1"' in session.transfer.as_csv()


def test_planning_changes_nothing_and_a_blank_deletes_nothing(session):
    session.profile.set_field("core_values", "Old.")
    session.profile.set_field("life_purpose", "Kept.")
    before = model(session)
    found = plan(session, Nucleus={"core_values": "New.", "life_purpose": " "})
    assert [(c.name, c.old, c.new) for c in found.fields] == [("core_values", "Old.", "New.")]
    assert model(session) == before
    session.transfer.apply(found)
    assert model(session)[0] == {"core_values": "New.", "life_purpose": "Kept."}
    assert session.profile.history("core_values")[0].value == "Old."


@pytest.mark.parametrize("loosen", [False, True])
def test_a_rule_is_loosened_only_when_asked(loosen, session):
    session.profile.add_sample(*SAMPLE.values(), Sharing.NEVER)
    session.profile.set_sharing("tier:Nucleus", Sharing.NEVER)
    found = plan(
        session,
        sharing={"fear_map": "anywhere", "greetings": "never"},
        tier_sharing={"Nucleus": "anywhere"},
        samples=[SAMPLE | {"sharing": "anywhere"}],
    )
    loosened = ["fear_map", "tier:Nucleus", "sample:1"]
    assert [rule.subject for rule in found.rules if rule.loosens] == loosened
    session.transfer.apply(found, loosen=loosen)
    rules = model(session)[2]
    expected = ["anywhere"] * 3 if loosen else ["local", "never", "never"]
    assert [rules[subject] for subject in loosened] == expected
    assert rules["greetings"] == "never"


def test_a_sample_given_without_a_rule_keeps_its_own(session):
    session.profile.add_sample(*SAMPLE.values(), Sharing.NEVER)
    assert plan(session, samples=[SAMPLE]).empty


def test_a_sample_given_twice_takes_the_stricter_rule(session):
    (sample,) = plan(session, samples=[SAMPLE | {"sharing": "never"}, SAMPLE]).samples
    assert sample.sharing is Sharing.NEVER


def test_a_plan_is_void_once_the_model_has_changed(session):
    found = plan(session, Nucleus={"core_values": "From the file.", "life_purpose": "Too."})
    session.profile.set_field("life_purpose", "Typed meanwhile.")
    with pytest.raises(InvalidInput, match="changed in the meantime"):
        session.transfer.apply(found)
    assert model(session)[0] == {"life_purpose": "Typed meanwhile."}


def test_an_import_that_fails_at_its_end_changes_nothing(session):
    samples = [SAMPLE | {"text": f"{number} {'x' * 1900}"} for number in range(50)]
    found = plan(session, Nucleus={"core_values": "New."}, samples=samples)
    before = model(session)
    pages = session._database.value("PRAGMA page_count")
    session._database.query(f"PRAGMA max_page_count = {pages + 5}")
    with pytest.raises(VaultError, match="disk is full"):
        session.transfer.apply(found)
    assert model(session) == before


def test_the_limit_on_a_field(session):
    assert plan(session, Nucleus={"core_values": "é" * 1000}).fields[0].new == "é" * 1000
    with pytest.raises(InvalidInput, match="1,001 characters; the limit is 1,000"):
        plan(session, Nucleus={"core_values": "é" * 1001})
    with pytest.raises(InvalidInput, match=r"row 2: .*the limit is 1,000"):
        session.transfer.plan(b"field,answer\ninterests," + b"x" * 200_000)


@pytest.mark.parametrize("part", ["request", "text"])
def test_the_limit_on_a_sample(part, session):
    assert getattr(plan(session, samples=[SAMPLE | {part: "é" * 2000}]).samples[0], part)[1999]
    with pytest.raises(InvalidInput, match="2,001 characters; the limit is 2,000"):
        plan(session, samples=[SAMPLE | {part: "é" * 2001}])


def test_the_limit_on_the_file(session, tmp_path):
    path = tmp_path / "model.json"
    path.write_bytes(b'{"Nucleus": {"core_values": "Fits."}}'.ljust(5_000_000))
    assert session.transfer.plan_file(path).fields[0].new == "Fits."
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(LimitExceeded, match="limit of 5 MB"):
        session.transfer.plan_file(path)


def test_an_export_stays_out_of_the_vaults_folder(access, tmp_path):
    with access.create(PASSPHRASE)[0] as session:
        (tmp_path / "link").symlink_to(access.home)
        for target in (access.home / "keys.json", tmp_path / "link" / "model.json", tmp_path):
            with pytest.raises(InvalidInput):
                session.transfer.save(target, ["{}"])


def test_the_commands_show_the_changes_and_warn(aum, access):
    access.create(PASSPHRASE)[0].close()
    sheet = "field;answer;sharing\nfear_map;Spiders.;anywhere\n"
    assert "Spiders." in aum("import", "-", "--dry-run", stdin=sheet).stdout
    assert "Not applied without --loosen" in aum("import", "-", stdin=sheet).stderr
    done = aum("export", "-")
    assert "not encrypted" in done.stderr
    document = json.loads(done.stdout)
    assert document["Shell1_Psychological"] == {"fear_map": "Spiders."}
    assert document["sharing"]["fear_map"] == "local"
