"""The third-party notices, made from the files that really went into the bundle."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

LICENCES = Path(__file__).resolve().parent / "licences"
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.pyc?$)", re.I)
_OPENING = """\
AUM is under the MIT licence (LICENSE.txt). This bundle also holds the software below, each under
its own licence. Models are downloaded separately, and AUM shows the licence of each writer first.
"""

_Notice = tuple[str, str]


def write_up(sources: Iterable[Path]) -> str:
    shipped = {source.resolve() for source in sources}
    notices = [_python(), *_packages(shipped), *_system_libraries(shipped)]
    contents = "".join(f"  {title}\n" for title, _ in notices)
    rule = "=" * 79
    sections = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in notices)
    return "\n".join([_OPENING, contents, *sections])


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _python() -> _Notice:
    places = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    return f"Python {platform.python_version()}", _read(next(p for p in places if p.exists()))


def _packages(shipped: set[Path]) -> Iterator[_Notice]:
    additions = tomllib.loads(_read(LICENCES / "additions.toml"))
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = [Path(str(file.locate())).resolve() for file in package.files or ()]
        name = package.name.lower().replace("_", "-")
        # PyInstaller's loader is in each program, though not among the collected files.
        if name == "aum" or (shipped.isdisjoint(files) and name != "pyinstaller"):
            continue
        texts = [_read(file) for file in files if _LICENCE_FILE.match(file.name)]
        for addition in additions.get(name, ()):
            texts += [addition["about"], *(_read(LICENCES / file) for file in addition["texts"])]
        if not texts:
            sys.exit(f"{name} comes with no licence text. Add it to {LICENCES / 'additions.toml'}.")
        yield f"{package.name} {package.version}", "\n\n".join(texts)


def _system_libraries(shipped: set[Path]) -> Iterator[_Notice]:
    environment = Path(sys.prefix).resolve()
    for file in sorted(shipped):
        native = file.name.startswith("lib") and {".so", ".dylib", ".dll"} & set(file.suffixes)
        if not native or file.is_relative_to(environment) or file.name.startswith("libpython"):
            continue
        if not (text := _debian_copyright(file)):
            print(f"Add the licence of {file} to the notices before sharing.", file=sys.stderr)
        yield file.name, text or "The licence of this library was not found."


def _debian_copyright(library: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    # By name, since the package may list it under /lib or under /usr/lib.
    search = ["dpkg-query", "--search", f"*/{library.name}"]
    package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    file = Path("/usr/share/doc", package, "copyright")
    return _read(file) if file.is_file() else ""
