"""Promises about the project as a whole, checked on the real book and the real package."""

import re
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from nonvacuous import records

ROOT = Path(__file__).parents[1]
LABELS = "published/labels.txt"


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def test_the_list_of_published_addresses_has_only_grown():
    if not (ROOT / ".git").exists():
        pytest.skip("needs the git history")
    history = run("git", "log", "--patch", "--format=", "--", LABELS).stdout
    ever = set(re.findall(r"(?m)^\+([^+#].*)$", history))
    now = set((ROOT / LABELS).read_text("utf-8").splitlines())
    assert "docs/bounds/hoeffding.html#thm-hoeffding" in now
    assert ever <= now


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("bounds/concentration.py", "(2 * samples)", "samples"),
        ("data/figure1_size.csv", "16.53", "16.54"),
    ],
)
def test_a_changed_formula_or_reading_is_caught(tmp_path, file, right, wrong):
    source = shutil.copytree(ROOT / "src/nonvacuous", tmp_path / "nonvacuous") / file
    assert right in source.read_text("utf-8")
    source.write_text(source.read_text("utf-8").replace(right, wrong), "utf-8")
    program = (
        "import sys, pathlib; from nonvacuous_sphinx.running import blocks_in, run;"
        "page = blocks_in(pathlib.Path(sys.argv[1]).read_text('utf-8'));"
        "print(len(run(page, is_filling=True).changed))"
    )
    page = ROOT / "docs/results/reproducing.md"
    assert int(run(sys.executable, "-c", program, page, cwd=tmp_path).stdout) > 0


def test_the_wheel_works_from_any_folder_without_sphinx_or_torch(tmp_path):
    copy, built = tmp_path / "copy", shutil.ignore_patterns(".*", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT / "src", copy / "src", ignore=built)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    build = "import sys; from setuptools import build_meta; build_meta.build_wheel(sys.argv[1])"
    assert run(sys.executable, "-c", build, tmp_path, cwd=copy).returncode == 0
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    for package in ("nonvacuous", "nonvacuous_sphinx"):
        for file in (copy / "src" / package).rglob("*.*"):
            shipped = tmp_path / "site" / file.relative_to(copy / "src")
            assert shipped.exists()
    program = (
        "import sys; sys.modules.update(torch=None, sphinx=None);"
        "from nonvacuous.audit import figure1;"
        "print(round(figure1.headline().total, 2), figure1.__file__)"
    )
    printed = run(sys.executable, "-c", program, cwd=tmp_path / "site").stdout
    assert printed.startswith(f"12.12 {tmp_path}")


@pytest.mark.parametrize("name", records.names())
def test_each_record_says_how_to_make_it_again(name):
    made = records.provenance(name)
    assert made["command"] in (
        f"python -m {folder}.{name}" for folder in ("experiments", "benchmarks")
    )
    assert find_spec(made["command"].split()[-1])
    assert made["versions"]["python"] and made["hardware"]
