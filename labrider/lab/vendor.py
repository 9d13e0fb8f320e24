"""Other people's code that the lab needs: which versions, where from, and how to copy it."""

import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from labrider.errors import InputError

PYODIDE, ACE = "314.0.8", "1.45.2"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full"
ACE_CDN = f"https://cdn.jsdelivr.net/npm/ace-builds@{ACE}"
TIMEOUT_SECONDS = 600


class Part(NamedTuple):
    """One file. An offline site holds it as `vendor/<name>`."""

    name: str
    address: str
    kilobytes: int  # roughly, for the progress bar
    source: str  # a pattern for the archive that `npm` or `pip` fetches
    member: str = ""  # the file inside that archive, unless it is wanted whole


def _of_pyodide(name: str, kilobytes: int) -> Part:
    return Part(name, f"{PYODIDE_CDN}/{name}", kilobytes, "pyodide-*.tgz", f"package/{name}")


def _of_ace(name: str, kilobytes: int) -> Part:
    path = f"src-min-noconflict/{name}"
    return Part(name, f"{ACE_CDN}/{path}", kilobytes, "ace-builds-*.tgz", f"package/{path}")


def _wheel(name: str, version: str, kilobytes: int) -> Part:
    tag = f"cp{PYTHON.replace('.', '')}"
    address = f"{PYODIDE_CDN}/{name}-{version}-{tag}-{tag}-{PLATFORM}.whl"
    return Part(f"{name}.whl", address, kilobytes, f"{name}-*.whl")


EDITOR = (_of_ace("ace.js", 479), _of_ace("mode-python.js", 8), _of_ace("ext-searchbox.js", 14))
INTERPRETER = (
    _of_pyodide("pyodide.mjs", 18),
    _of_pyodide("pyodide.asm.mjs", 1250),
    _of_pyodide("pyodide.asm.wasm", 9598),
    _of_pyodide("python_stdlib.zip", 2546),
    _of_pyodide("pyodide-lock.json", 119),
    _wheel("numpy", "2.4.6", 4000),
    _wheel("msgspec", "0.20.0", 140),
)
ACE_LICENCE = Part(
    "ace-LICENSE.txt", f"{ACE_CDN}/LICENSE", 1, "ace-builds-*.tgz", "package/LICENSE"
)
# The versions above are those that Pyodide's CDN holds. pip has other builds for the platform.
PIP_WHEELS = ("numpy==2.6.0", "msgspec==0.23.0")
NOTICE = f"""These files are unchanged copies of other people's work.

Pyodide {PYODIDE}: Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide
Ace {ACE}: see {ACE_LICENCE.name}
{" and ".join(PIP_WHEELS)}: each wheel holds its licence
"""


def fetch_copies() -> dict[str, bytes]:
    """Every part by its name, fetched with the user's own `npm` and `pip`."""
    # An environment that uv made has no pip of its own.
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [_client("pip")]
    for_browser = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _fetch("npm", [_client("npm"), "pack", f"pyodide@{PYODIDE}", f"ace-builds@{ACE}"], folder)
        _fetch("pip", [*pip, "download", "--no-deps", *for_browser, *PIP_WHEELS], folder)
        copies = {part.name: _read(part, folder) for part in (*EDITOR, *INTERPRETER, ACE_LICENCE)}
    return copies | {"NOTICE.txt": NOTICE.encode()}


def _client(name: str) -> str:
    if found := shutil.which(name):
        return found
    home = " It comes with Node.js." if name == "npm" else ""
    raise InputError(f"--offline needs the {name} command, which is not installed.{home}")


def _fetch(client: str, command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"{client} had not finished after {TIMEOUT_SECONDS} s.") from None
    if done.returncode:
        said = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[-8:])
        raise InputError(f"{client} could not fetch what --offline needs. It said:\n{said}")


def _read(part: Part, folder: Path) -> bytes:
    archive = next(folder.glob(part.source))
    if not part.member:
        return archive.read_bytes()
    with tarfile.open(archive) as files:
        member = files.extractfile(part.member)
        assert member
        return member.read()
