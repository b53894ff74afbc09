"""Read a model file of either format, and work out what importing it would change."""

from aum_core.decoding import encoding_of, unix_lines
from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.imports import FieldChange, ImportPlan, NewSample, RuleChange
from aum_core.domain.profile import Profile
from aum_core.exchange import model_csv, model_json
from aum_core.exchange.contents import Contents

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def plan_import(content: bytes, profile: Profile) -> ImportPlan:
    contents = _read(content)
    values = {field.key: field.value for field in profile.fields}
    stored = {(sample.task, sample.request, sample.text): sample for sample in profile.samples}
    samples: dict[object, NewSample] = {}
    for sample in contents.samples:
        identity = (sample.task, sample.request, sample.text)
        twins = (sample, samples.get(identity, sample))
        samples[identity] = max(twins, key=lambda twin: twin.sharing.strictness)
    for identity, twin in stored.items():
        if identity in samples:
            contents.rules[twin.key] = samples.pop(identity).sharing
    return ImportPlan(
        tuple(
            FieldChange(name, old, contents.fields[name])
            for name, old in values.items()
            if contents.fields.get(name, old) != old
        ),
        tuple(
            RuleChange(subject, old, contents.rules[subject])
            for subject, old in profile.rules.items()
            if contents.rules.get(subject, old) is not old
        ),
        tuple(samples.values()),
        tuple(contents.notes),
    )


def _read(content: bytes) -> Contents:
    if len(content) > limits.MODEL_FILE_BYTES:
        raise LimitExceeded(
            f"The file is over the limit of {limits.MODEL_FILE_BYTES // 1_000_000} MB for a model."
        )
    if content.startswith(_WORKBOOKS):
        raise InvalidInput("This is a workbook or an archive. Save it as CSV and import that.")
    contents = Contents()
    encoding = encoding_of(content)
    try:
        # Ctrl+Z ends files from some old Windows programs.
        text = unix_lines(content.decode(encoding)).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError:
        raise InvalidInput("The file is not text that AUM can read. Save it as UTF-8.") from None
    if not encoding.startswith("utf"):
        contents.notes.append(f"The file is not UTF-8 and was read as {encoding}. Check accents.")
    if not text.strip():
        raise InvalidInput("The file is empty.")
    (model_json if text.lstrip().startswith(("{", "[")) else model_csv).read(text, contents)
    return contents
