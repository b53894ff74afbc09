"""The people in a "To:" line, as mail programs and people write it.

`email.utils.getaddresses` gives up on a whole line for one bare comma or semicolon.
"""

import re
from collections.abc import Callable, Iterator

from aum_core.domain.text import storable
from aum_core.domain.writing import Correspondent
from aum_core.language.lexicon import PARTICLES
from aum_core.sources import phrases
from aum_core.sources.tidying import without_marks

_NAME_CHARS = 100
_ENTRY = re.compile(
    r'((?:"(?:[^"\\]|\\.){0,300}+"|<[^<>]{0,300}+>|\([^()]{0,300}+\)|=\?\S{1,300}?\?=(?!\w)'
    r"|[^,;])++)([,;]?)"
)
_BRACKETED = re.compile(r"(?:<|\[mailto:) ?([^\s<>@\[\]]{1,100}@[^\s<>@\[\]]{1,200}) ?[>\]]")
_BARE = re.compile(r"(?<![^\s<\"'(:])[^\s<>@\"'(),;:][^\s<>@\"(),;:]{0,99}@[\w.-]{1,200}")
_GROUP = re.compile(r'[^"<>@:\[(]{0,100}:')
_REMARK = re.compile(r" ?\([^()]{0,100}\)")


def correspondents(line: str, decoded: Callable[[str], str] = str) -> Iterator[Correspondent]:
    """`decoded` spells out a name, once the commas in it can no longer be taken for separators."""
    line = " ".join(line.split())
    # Between semicolons, a comma is within a name.
    commas_divide = ";" not in line.rstrip(";")
    held = ""
    for entry, separator in _ENTRY.findall(line):
        entry = entry.strip()
        if group := _GROUP.match(entry):
            entry = entry[group.end() :].strip()
        name, address = _name_and_address(entry)
        if held and name and not entry.startswith('"') and (address or not commas_divide):
            name = f"{held}, {name}"
        elif held:
            yield correspondent("", decoded(held))
        held = ""
        if not address and separator == "," and (not commas_divide or _is_surname(name)):
            held = name
        elif address or any(map(str.isalnum, name)):
            yield correspondent(address, decoded(name))
    if held:
        yield correspondent("", decoded(held))


def correspondent(address: str, name: str) -> Correspondent:
    """Someone with no address is known by their name."""
    address, name = _plain(address).lower(), _spoken(_plain(name))[:_NAME_CHARS].strip()
    if address and "@" in name:
        name = ""
    return Correspondent(address or name, name)


def _plain(text: str) -> str:
    return " ".join(storable(without_marks(text)).split())


def _name_and_address(entry: str) -> tuple[str, str]:
    if found := list(_BRACKETED.finditer(entry)):
        return entry[: found[-1].start()].strip(), found[-1][1]
    if bare := _BARE.search(entry):
        return (entry[: bare.start()] + entry[bare.end() :]).strip(" ()<>\"'"), bare[0]
    return entry.partition("<")[0].strip(), ""


def _is_surname(name: str) -> bool:
    return bool(name) and all(word.lower() in PARTICLES for word in name.split()[:-1])


def _spoken(name: str) -> str:
    """The given name first, without quotation marks or a remark such as "(Finance)"."""
    name = _REMARK.sub("", name.replace("\\", "").replace('"', "")).strip(" ',")
    family, *rest = (part.strip() for part in name.split(","))
    given = [part for part in rest if not phrases.AFTER_A_NAME.fullmatch(part)]
    if len(given) == 1 and len(given[0].split()) <= 3 and len(family.split()) <= 3:
        return f"{given[0]} {family}".strip()
    return name
