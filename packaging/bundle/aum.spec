# PyInstaller's recipe, run by build.py. PyInstaller supplies the names that are not imported.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_dynamic_libs,
    collect_submodules,
    copy_metadata,
)

sys.path.insert(0, SPECPATH)
import notices
import systems

system = systems.current()
icon = system.icon(Path(workpath))

# The diagnostic log reports these versions.
data = []
for package in ("aum", "PySide6-Essentials", "sqlcipher3", "onnxruntime", "llama-cpp-python"):
    data += copy_metadata(package)
for package in ("aum_core", "aum_app", "aum_models", "aum_resources", "aum_extension", "stdnum"):
    data += collect_data_files(package, excludes=["sentences"])

if find_spec("py3langid"):
    data += collect_data_files("py3langid")

analysis = Analysis(
    [str(Path(SPECPATH, f"{name}.py")) for name in ("start_aum", "start_writer")],
    datas=data,
    # Loaded by path, through ctypes.
    binaries=collect_dynamic_libs("llama_cpp"),
    # Named only in strings, as the homes of data files and of each country's phone numbers.
    hiddenimports=[
        *("aum_extension", "aum_models", "aum_resources"),
        *collect_submodules("phonenumbers.data"),
    ],
    # Dependencies import these only for what AUM never asks of them. readline is GPL.
    excludes=["hf_xet", "huggingface_hub", "readline", "setuptools", "tkinter"],
)
analysis.binaries = [entry for entry in analysis.binaries if system.ships(*entry)]
analysis.datas = [entry for entry in analysis.datas if system.ships(*entry)]
modules = PYZ(analysis.pure)


def program(name, script):
    """Both programs share one analysis, so each keeps the run-time hooks and its own script."""
    scripts = [e for e in analysis.scripts if e[0] == script or not e[0].startswith("start_")]
    return EXE(modules, scripts, exclude_binaries=True, name=name, icon=icon, **system.program)


folder = COLLECT(
    program("aum", "start_aum"),
    program("aum-writer", "start_writer"),
    analysis.binaries,
    analysis.datas,
    name="aum",
)
shipped = [*analysis.pure, *analysis.binaries, *analysis.datas]
text = notices.write_up(Path(source) for _, source, kind in shipped if kind != "SYMLINK")
Path(folder.name, "THIRD-PARTY-NOTICES.txt").write_text(text, "utf-8")
system.finish(Path(folder.name))
if system.application:
    # The notices must be in the application before it is signed.
    papers = [(f.name, str(f), "DATA") for f in Path(folder.name).glob("*.txt")]
    BUNDLE(folder, papers, icon=icon, **system.application)
