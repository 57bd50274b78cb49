"""The Python that runs in the reader's browser, and the editor: fetched once, served by the site.

``pins`` holds every version and hash, and npm and pip refuse a file that differs.
"""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sphinx.application import Sphinx
from sphinx.util import logging

from nonvacuous_sphinx.pages.sources import file_of

HERE = Path(__file__).parent
PINS = HERE / "pins"
FOLDER = "_python"
PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PYODIDE_LICENCE = "Pyodide (pyodide.org) is unchanged, under the Mozilla Public License 2.0."
NOT_THE_EDITORS = ("pyodide", "ws", "@types/emscripten")
BARE_IMPORT = re.compile(r"""^((?:import|export) [^;]* from )['"]([^.'"][^'"]*)['"]""", re.M)
LARGEST_FILE_BYTES = 2_000_000  # a corpus is more than a page should download
PATIENCE_S = 300

logger = logging.getLogger(__name__)


class FetchError(Exception):
    """npm or pip is missing, or could not deliver what is pinned."""


def _call(command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", timeout=PATIENCE_S
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FetchError(error) from error
    if done.returncode != 0:
        raise FetchError(done.stderr.strip())


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same files always give the same bytes."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def _editor_file(package: str) -> str:
    return f"{package.lstrip('@').replace('/', '-')}.js"


def _copy_editor(modules: Path, target: Path) -> Iterator[str]:
    """Copy each package's module, with paths for its imports, and yield its licence."""
    target.mkdir()
    locked = json.loads((PINS / "package-lock.json").read_text("utf-8"))["packages"]
    for name in (path.removeprefix("node_modules/") for path in locked if path):
        if name not in NOT_THE_EDITORS:
            entry = json.loads((modules / name / "package.json").read_bytes())["exports"]["import"]
            code = (modules / name / entry).read_text("utf-8")
            code = BARE_IMPORT.sub(lambda found: f"{found[1]}'./{_editor_file(found[2])}'", code)
            (target / _editor_file(name)).write_text(code, "utf-8")
            yield f"{name}\n\n{(modules / name / 'LICENSE').read_text('utf-8')}"


def fetch(target: Path) -> None:
    """Fill a folder that does not exist yet. It appears whole or not at all."""
    if (npm := shutil.which("npm")) is None:
        raise FetchError("npm is not installed")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as temporary:
        work = shutil.copytree(PINS, Path(temporary, "work"))
        quick = ["--prefer-offline", "--fetch-retries=0", "--no-audit", "--no-fund"]
        _call([npm, "ci", "--ignore-scripts", "--loglevel=error", *quick], work)
        wanted = ["--require-hashes", "--requirement=requirements.txt", "--only-binary=:all:"]
        _call([sys.executable, "-m", "pip", "download", "--no-deps", *wanted, *PLATFORM], work)
        (site := work / "site").mkdir()
        for name in (*PYODIDE, "python_stdlib.zip"):
            shutil.copyfile(work / "node_modules" / "pyodide" / name, site / name)
        licences = [PYODIDE_LICENCE, *_copy_editor(work / "node_modules", site / "editor")]
        (site / "LICENSES.txt").write_text("\n\n".join(licences), "utf-8")
        for wheel in work.glob("*.whl"):  # its tests and type stubs are half of it
            with ZipFile(wheel) as archive:
                names = [n for n in archive.namelist() if not re.search(r"/tests/|\.pyi$|/$", n)]
                (site / wheel.name).write_bytes(_zipped((n, archive.read(n)) for n in names))
        if not target.exists():  # another build may have been quicker
            site.rename(target)


def _package(name: str) -> bytes:
    root = file_of(name).parent
    files = [
        (file.relative_to(root.parent).as_posix(), file.read_bytes())
        for file in sorted(root.rglob("*"))
        if file.is_file() and file.suffix != ".pyc" and file.stat().st_size <= LARGEST_FILE_BYTES
    ]
    return _zipped([*files, ("session.py", (HERE / "session.py").read_bytes())])


def digest(*contents: bytes) -> str:
    """Put in a file's name, this keeps a browser from pairing an old copy with a new page."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def publish(cache: Path, site: Path, package: str) -> dict[str, object] | None:
    """Put everything on the site, and say where it is from the top. None if it cannot be had."""
    pinned = digest(*(file.read_bytes() for file in sorted(PINS.iterdir())))
    try:
        if not (cache / pinned).exists():
            fetch(cache / pinned)
    except FetchError as error:
        logger.info("The pages will not run Python, which could not be fetched: %s", error)
        return None
    shutil.rmtree(site / FOLDER, ignore_errors=True)
    shutil.copytree(cache / pinned, site / FOLDER / pinned)
    code = _package(package)
    archive = f"{FOLDER}/{package}-{digest(code)}.zip"
    (site / archive).write_bytes(code)
    wheels = [wheel.name for wheel in (cache / pinned).glob("*.whl")]
    return {"folder": f"{FOLDER}/{pinned}/", "wheels": wheels, "package": archive}


def _start(app: Sphinx, *_: object) -> None:
    if app.builder.format == "html" and app.config.browser_python_cache:
        cache = Path(app.confdir, app.config.browser_python_cache)
        vars(app.builder)["runtime"] = publish(cache, Path(app.outdir), app.config.checked_package)


def setup(app: Sphinx) -> None:
    """Add the setting that names where the downloads are kept. Without it, none are made."""
    app.add_config_value("browser_python_cache", "", "html")
    app.connect("write-started", _start)
