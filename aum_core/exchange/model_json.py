"""The model as JSON: tier key, then field name, then sentence. Rules and samples follow."""

import json
from typing import Any

from aum_core import bundled
from aum_core.domain.errors import InvalidInput
from aum_core.domain.profile import TIER_PREFIX, Profile
from aum_core.exchange import names
from aum_core.exchange.contents import Contents


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs. A dict would silently drop a repeated name."""


def write(profile: Profile) -> str:
    document: dict[str, Any] = {key: {} for key in bundled.tiers()}
    for field in profile.filled:
        document[field.spec.tier.key][field.key] = field.value
    document["sharing"] = {field.key: field.sharing for field in profile.fields}
    document["tier_sharing"] = dict(profile.tier_sharing)
    document["samples"] = [
        {"task": s.task, "request": s.request, "text": s.text, "sharing": s.sharing}
        for s in profile.samples
    ]
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def read(text: str, contents: Contents) -> None:
    try:
        document = json.loads(text, object_pairs_hook=_Object, strict=False)
    except json.JSONDecodeError as error:
        raise InvalidInput(
            f"The file is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from None
    except (RecursionError, ValueError):
        raise InvalidInput(
            "The file's JSON is nested too deeply, or holds a huge number."
        ) from None
    known = False
    for key, value in _pairs(document, "A model file"):
        with contents.at(key[:80]):
            known |= _read_section(key, value, contents)
    contents.check()
    if not known:
        raise InvalidInput(f"The file has none of the tiers ({', '.join(bundled.tiers())}).")


def _read_section(key: str, value: Any, contents: Contents) -> bool:
    """Return whether the key is one of ours."""
    section, tier = names.plain(key), None
    if section == "samples":
        _read_samples(value, contents)
        return True
    if section in names.field_names():
        raise InvalidInput("A field belongs under its tier.")
    if section not in ("sharing", "tiersharing"):
        if section not in names.tier_names() and not _holds_fields(value):
            contents.note(f"{key[:80]!r} is not part of a model, and was left out.")
            return False
        tier = names.tier_called(key)
        contents.once(tier)
    for name, text in _pairs(value, "This"):
        with contents.at(f"{key} > {name[:80]}"):
            if tier:
                contents.add_field(name, _text(text), tier)
            elif section == "sharing":
                contents.add_rule(names.field_called(name), _text(text))
            else:
                contents.add_rule(TIER_PREFIX + names.tier_called(name), _text(text))
    return True


def _holds_fields(value: Any) -> bool:
    return isinstance(value, _Object) and any(
        names.plain(name) in names.field_names() for name, _ in value
    )


def _read_samples(value: Any, contents: Contents) -> None:
    if value is not None and type(value) is not list:
        raise InvalidInput("This must be a list.")
    for number, sample in enumerate(value or (), 1):
        with contents.at(f"samples > {number}"):
            parts = dict.fromkeys(("task", "request", "text", "sharing"), "")
            for name, text in _pairs(sample, "A sample"):
                if (part := names.plain(name).removesuffix("type")) not in parts:
                    raise InvalidInput(f"A sample has {', '.join(parts)}, but no {name[:80]!r}.")
                contents.once(f"The {part} of sample {number}")
                parts[part] = _text(text)
            contents.add_sample(*parts.values())


def _pairs(value: Any, what: str) -> _Object:
    if value is not None and not isinstance(value, _Object):
        raise InvalidInput(f"{what} must be a JSON object, in curly brackets.")
    return value or _Object()


def _text(value: Any) -> str:
    if value is not None and not isinstance(value, str):
        raise InvalidInput("This must be text, in double quotes.")
    return value or ""
