"""AUM's entry among the MCP servers in an assistant's settings file."""

import json
from pathlib import Path
from typing import Any

from aum_app.bridge import launching
from aum_app.connections import environment
from aum_app.connections.json_text import Unclear, with_member
from aum_app.connections.programs import Program
from aum_app.connections.writing import write_whole
from aum_core.domain.errors import InvalidInput

_NAME = "aum"
_BOM = "\ufeff"
_MOST_BYTES = 5_000_000


def entry(program: Program | None = None) -> dict[str, Any]:
    command, *arguments = launching.command()
    arguments += ["mcp", *(["--program", program.name] if program else [])]
    return {"command": command, "args": arguments, "env": environment.for_assistant()}


def by_hand() -> str:
    """What to paste into the settings of any assistant."""
    return json.dumps({"mcpServers": {_NAME: entry()}}, indent=2, ensure_ascii=False)


def connect(program: Program) -> list[Path]:
    return _change(program, entry(program))


def remove(program: Program) -> list[Path]:
    return _change(program, None)


def is_in_place(program: Program) -> bool:
    try:
        return _is_ours(_present(program, _read(program)[1]))
    except (OSError, InvalidInput):
        return False


def _change(program: Program, wanted: dict[str, Any] | None) -> list[Path]:
    mark, text = _read(program)
    present = _present(program, text)
    if present is not None and not _is_ours(present):
        raise _left_alone(program, f"it has another server called “{_NAME}”")
    if wanted and isinstance(present, dict):
        # The user may have added to the entry.
        variables = present["env"] if isinstance(present.get("env"), dict) else {}
        wanted = present | wanted | {"env": variables | wanted["env"]}
    if present == wanted:
        return []
    try:
        changed = with_member(text, (program.servers, _NAME), wanted)
    except Unclear as error:
        raise _left_alone(program, str(error)) from None
    return [write_whole(program.place, (mark + changed).encode())]


def _read(program: Program) -> tuple[str, str]:
    """The byte order mark, if it has one, and the rest."""
    path = program.place
    if path.exists() and path.stat().st_size > _MOST_BYTES:
        raise _left_alone(program, f"it is over {_MOST_BYTES // 1_000_000} MB")
    try:
        text = path.read_bytes().decode() if path.exists() else ""
    except UnicodeDecodeError:
        raise _left_alone(program, "it is not UTF-8") from None
    rest = text.removeprefix(_BOM)
    return text[: len(text) - len(rest)], rest if rest.strip() else "{}\n"


def _present(program: Program, text: str) -> object:
    try:
        settings = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not plain JSON, as a comment or a last comma is not"
        raise _left_alone(program, cause) from None
    except (ValueError, RecursionError):
        raise _left_alone(program, "it is not JSON that AUM can read") from None
    servers = settings.get(program.servers) if isinstance(settings, dict) else None
    return servers.get(_NAME) if isinstance(servers, dict) else None


def _is_ours(present: object) -> bool:
    match present:
        case {"command": str(command), "args": list(arguments)}:
            return "mcp" in arguments and ("aum_app" in arguments or Path(command).stem == "aum")
    return False


def _left_alone(program: Program, cause: str) -> InvalidInput:
    return InvalidInput(
        f"AUM left {program.place} as it is, because {cause}. Change it by hand: the entry to add "
        "or remove is under “Another assistant” in Connections, and `aum connect mcp` prints it."
    )
