"""Every command, with its arguments, options and choices."""

import click

from aum_app.cli.commands import aum


def record(command=aum, path="aum"):
    """A command's entry is `aum sample add`; its parts are `... --task` and `... <1>`."""
    found = {path: {}}
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    for parameter in command.params:
        if parameter in arguments:
            spellings = [f"<{arguments.index(parameter) + 1}>"]
        else:
            spellings = parameter.opts + parameter.secondary_opts
        found |= {f"{path} {spelling}": _describe(parameter) for spelling in spellings}
    for name, subcommand in getattr(command, "commands", {}).items():
        found |= record(subcommand, f"{path} {name}")
    return found


def breaks(recorded):
    """Each way in which the command line would fail a script that was written for the record."""
    current = record()
    for name, promised in recorded.items():
        if name not in current:
            yield f"{name} is gone"
        else:
            yield from (f"{name} {problem}" for problem in _differences(promised, current[name]))
    for name, now in current.items():
        on_released_command = name.rpartition(" ")[0] in recorded
        if (
            on_released_command
            and now.get("required")
            and not recorded.get(name, {}).get("required")
        ):
            yield f"{name} is required"


def _describe(parameter):
    info = parameter.to_info_dict()
    described = {
        "values": 0 if info.get("is_flag") else info["nargs"],
        "required": info["required"],
        "repeatable": info["multiple"],
        "default": info["default"],
        "choices": list(info["type"].get("choices", ())),
        "min": info["type"].get("min"),
        "max": info["type"].get("max"),
    }
    return {k: v for k, v in described.items() if v is not False and v not in (None, "", [])}


def _differences(promised, now):
    if now.get("values") != promised.get("values"):
        yield "takes another number of values"
    if promised.get("repeatable") and not now.get("repeatable"):
        yield "cannot be repeated"
    if "default" in promised and now.get("default") != promised["default"]:
        yield "has another default"
    if "choices" in now and not set(promised.get("choices", ["anything"])) <= set(now["choices"]):
        yield "has lost a choice"
    if "min" in now and now["min"] > promised.get("min", float("-inf")):
        yield "has a higher minimum"
    if "max" in now and now["max"] < promised.get("max", float("inf")):
        yield "has a lower maximum"
