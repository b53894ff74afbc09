"""Read a model file of either format, and work out what importing it would change."""

import re
from collections.abc import Callable
from dataclasses import replace

from aum_core.decoding import decode, unix_lines
from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.imports import FieldChange, ImportPlan, NewSample, RuleChange
from aum_core.domain.profile import Profile, Sample, Sharing
from aum_core.domain.subjects import Subject
from aum_core.exchange import model_csv, model_json
from aum_core.exchange.contents import Contents

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A chat assistant hands a file over inside a Markdown code fence.
_FENCED = re.compile(r"```\w*+ *+\n(.*)\n```", re.DOTALL)
# A square bracket alone is not enough, since a sheet's title may start with one. JSON that starts
# with a comment counts, so that the error comes from the JSON parser and names the line.
_JSON = re.compile(r'\s*+(?:\{|\[\s*+[\[\]{"]|/[/*][^\n]*+\s*+\{)')


def plan_import(
    content: bytes, profile: Profile, subjects_in: Callable[[str, str], tuple[Subject, ...]]
) -> ImportPlan:
    """`subjects_in` gives the sensitive subjects of a sample's request and text."""
    contents = _read(content)
    samples: dict[object, NewSample] = {}
    for sample, _ in contents.samples:
        twins = (sample, samples.get(_identity(sample), sample))
        samples[_identity(sample)] = max(twins, key=lambda twin: twin.sharing.strictness)
    ruled = {_identity(sample) for sample, has_rule in contents.samples if has_rule}
    stored = {_identity(sample): sample for sample in profile.samples}
    for identity, twin in stored.items():
        if (given := samples.pop(identity, None)) and identity in ruled:
            contents.rules[twin.key] = given.sharing
    for identity, new in samples.items():
        if identity not in ruled and (subjects := subjects_in(new.request, new.text)):
            samples[identity] = replace(new, sharing=Sharing.LOCAL, subjects=subjects)
    return ImportPlan(
        tuple(
            FieldChange(name, old, contents.fields[name])
            for name, old in profile.answers.items()
            if name in contents.fields and contents.fields[name] != unix_lines(old)
        ),
        tuple(
            RuleChange(subject, old, contents.rules[subject])
            for subject, old in profile.rules.items()
            if contents.rules.get(subject, old) is not old
        ),
        tuple(samples.values()),
        tuple(contents.notes),
    )


def _identity(sample: Sample | NewSample) -> object:
    return sample.task, unix_lines(sample.request), unix_lines(sample.text)


def _read(content: bytes) -> Contents:
    if len(content) > limits.MODEL_FILE_BYTES:
        raise LimitExceeded(
            f"The file is over the limit of {limits.MODEL_FILE_BYTES // 1_000_000} MB for a model."
        )
    if content.startswith(_WORKBOOKS):
        raise InvalidInput("This is a workbook or an archive. Save it as CSV and import that.")
    contents = Contents()
    try:
        decoded = decode(content)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InvalidInput(
            f"The file is not text that AUM can read, at line {line}. Save it as UTF-8."
        ) from None
    if warning := decoded.warning("The file"):
        contents.note(warning)
    # Ctrl+Z ends files from some old Windows programs.
    text = unix_lines(decoded.text).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise InvalidInput("The file is empty.")
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    try:
        (model_json if _JSON.match(text) else model_csv).read(text, contents)
    except InvalidInput as error:
        # A wrong guess at the encoding may be the cause.
        raise InvalidInput(f"{error}\n{warning}".strip()) from None
    return contents
