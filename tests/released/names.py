"""The public names of `aum_core.services` and `aum_core.domain`, and what a caller may rely on."""

import ast
import dataclasses
import enum
import functools
import importlib
import inspect
import pkgutil

from aum_core.services.access import Access

PACKAGES = ("aum_core.domain", "aum_core.services")
_PROTOCOLS = {"__enter__", "__exit__", "__iter__", "__len__", "__contains__", "__getitem__"}


def record():
    """Each name, as `module:Class.member`, with what is promised about it."""
    found = {}
    for module in _modules():
        found[module.__name__] = {}
        for name in _exported(module):
            value = getattr(module, name)
            found[f"{module.__name__}:{name}"] = _describe(value)
            for member in _members(value):
                found[f"{module.__name__}:{name}.{member}"] = _describe_member(value, member)
    return found


def record_attributes():
    """The attributes of an `Access` and a `Session`, with the class of each that is AUM's own."""
    access = Access()
    with access.open_example() as session:
        return {
            f"{type(owner).__name__}.{name}": _public_name(type(value))
            for owner in (access, session)
            for name, value in vars(owner).items()
            if not name.startswith("_")
        }


def breaks(recorded):
    """Each way in which the code would fail a program that was written for the record."""
    for name, promised in recorded.items():
        try:
            current = _look_up(name)
        except (ImportError, AttributeError):
            yield f"{name} is gone"
        else:
            yield from (f"{name} {problem}" for problem in _differences(promised, current))


def attribute_breaks(recorded, access, session):
    for name, promised in recorded.items():
        owner, attribute = name.split(".")
        owner = {"Access": access, "Session": session}[owner]
        if not hasattr(owner, attribute):
            yield f"{name} is gone"
        elif promised and not isinstance(getattr(owner, attribute), pkgutil.resolve_name(promised)):
            yield f"{name} is not a {promised}"


def _modules():
    for package in map(importlib.import_module, PACKAGES):
        yield package
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if "._" not in found.name:
                yield importlib.import_module(found.name)


def _exported(module):
    """What a module defines, lists in `__all__` or imports as `name as name`."""
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.Assign() | ast.AnnAssign():
                stored = (n for n in ast.walk(node) if isinstance(n, ast.Name))
                names += [n.id for n in stored if isinstance(n.ctx, ast.Store)]
            case ast.ImportFrom(names=imported):
                names += [alias.name for alias in imported if alias.asname == alias.name]
    return sorted({name for name in names if not name.startswith("_") and hasattr(module, name)})


def _members(value):
    if not inspect.isclass(value):
        return []
    names = {name for base in value.__mro__ if _is_ours(base) for name in vars(base)}
    names |= {*_fields(value), *getattr(value, "__members__", ())}
    return sorted(name for name in names if not name.startswith("_") or name in _PROTOCOLS)


def _look_up(name):
    module, _, path = name.partition(":")
    owner, _, member = path.partition(".")
    value = pkgutil.resolve_name(f"{module}:{owner}")
    return _describe_member(value, member) if member else _describe(value)


def _describe_member(owner, name):
    return {"attribute": True} if name in _fields(owner) else _describe(getattr(owner, name))


def _describe(value):
    if isinstance(value, enum.Enum):
        return {"value": value.value}
    if isinstance(value, property | functools.cached_property):
        return {"attribute": True}
    if inspect.isroutine(value) or hasattr(value, "__wrapped__"):
        return {"parameters": _parameters(value)}
    if inspect.isclass(value):
        bases = [base.__name__ for base in value.__mro__[1:] if _matters_as_base(base)]
        described = {"bases": bases} if bases else {}
        if _has_public_constructor(value):
            described["parameters"] = _parameters(value)
        return described
    return {}


def _matters_as_base(base):
    """Callers catch an error by its base, and compare an enum's member with a string."""
    return base is str or issubclass(base, Exception)


def _is_ours(cls):
    return cls.__module__.startswith("aum_core.")


def _public_name(cls):
    return f"{cls.__module__}:{cls.__name__}" if _is_ours(cls) else None


def _fields(cls):
    return [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []


def _has_public_constructor(cls):
    private = cls.__name__.endswith(("Service", "Session")) or issubclass(cls, enum.Enum)
    return not private and (inspect.isfunction(cls.__init__) or issubclass(cls, tuple))


def _parameters(function):
    """As in source, without annotations: `["a", "b=1", "*", "c=None"]`."""
    written = []
    for p in inspect.signature(function).parameters.values():
        if p.kind is p.KEYWORD_ONLY and not any(text.startswith("*") for text in written):
            written.append("*")
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        default = "" if p.default is p.empty else f"={_constant(p.default)}"
        written.append(f"{stars}{p.name}{default}")
    return written


def _constant(value):
    if isinstance(value, enum.Enum):
        return repr(value.value)
    return value.__name__ if inspect.isroutine(value) else repr(value)


def _differences(promised, current):
    if "value" in promised and current.get("value") != promised["value"]:
        yield f"no longer has the value {promised['value']!r}"
    if "attribute" in promised and "parameters" in current:
        yield "has become a method"
    for base in promised.get("bases", ()):
        if base not in current.get("bases", ()):
            yield f"is no longer a kind of {base}"
    if "parameters" in promised:
        old, new = promised["parameters"], current.get("parameters")
        if new is None:
            yield "cannot be called"
        elif not _accepts_every_call(old, new):
            yield f"took ({', '.join(old)}) and takes ({', '.join(new)})"


def _accepts_every_call(old, new):
    """A parameter may gain a default. It may not move, change its name or change its default."""
    old_order, new_order = _positional(old), _positional(new)
    was, now = _defaults(old), _defaults(new)
    return (
        new_order[: len(old_order)] == old_order
        and all(name in now and default in ("", now[name]) for name, default in was.items())
        and all(default or name in was or name[0] == "*" for name, default in now.items())
    )


def _positional(parameters):
    names = [text.partition("=")[0] for text in parameters]
    return names[: next((i for i, name in enumerate(names) if name[0] == "*"), len(names))]


def _defaults(parameters):
    return dict(text.partition("=")[::2] for text in parameters if text != "*")
