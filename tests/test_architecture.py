"""Imports run one way. Each folder's ``__init__`` says so in words, and this holds it to them."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from nonvacuous import bounds

ROOT = Path(__file__).parents[1]
BASE = {"arrays", "checks", "wording", "__version__"}
MATHEMATICS = BASE | {"foundations", "bounds", "compression", "models"}
AUDIT = MATHEMATICS | {"paper", "records", "audit"}
TOOL = MATHEMATICS | {"records", "corpus", "baselines", "lab"}
MAY_IMPORT = {
    **dict.fromkeys(["arrays", "checks", "records", "paper", "wording", "foundations"], BASE),
    "problems": set(),
    "bounds": BASE | {"foundations"},
    "compression": BASE | {"foundations", "bounds"},
    "models": MATHEMATICS,
    **dict.fromkeys(["audit", "other_papers"], AUDIT),
    "toys": AUDIT | {"fables"},
    "corpus": BASE,
    "scores": BASE | {"bounds", "corpus"},
    "baselines": TOOL - {"lab"},
    "lab": TOOL,
    "fables": TOOL | AUDIT,
    "cli": TOOL | {"paper", "scores", ""},  # the empty name is `import nonvacuous`
}
FROZEN = [
    *("lab/certificate", "lab/kinds", "lab/format", "lab/v1", "lab/pretrained"),
    *(f"models/counting/{name}" for name in ("code", "model", "table", "tallies")),
    *("compression/adaptive_code", "compression/codes"),  # the book teaches these six, too
]
"""What a stored certificate means."""
UNDER_FROZEN = ["arrays", "checks", "foundations", "bounds", "corpus", "lab/runtime/files"]
"""Plumbing, theorems' formulas, and the readers of corpora, which have versions of their own."""
PARTS = [
    path.stem for path in (ROOT / "src/nonvacuous").glob("[!_]*") if path.stem not in ("data", "py")
]


@cache
def imported_by(file):
    """Each dotted name that a file imports, within functions too."""
    names = []
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def imports(place):
    """Each (file, dotted name) that a module or a folder imports."""
    path = ROOT / place
    files = list(path.rglob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
    return [(f.relative_to(ROOT).as_posix(), name) for f in files for name in imported_by(f)]


def strays(place, package, allowed=()):
    """What ``place`` imports of ``package``, outside the allowed parts of it."""
    found = [(file, name, [*name.split("."), ""]) for file, name in imports(place)]
    return [f"{f}: {n}" for f, n, parts in found if parts[0] == package and parts[1] not in allowed]


@pytest.mark.parametrize("part", sorted(PARTS))
def test_each_part_imports_only_what_lies_below_it(part):
    assert strays(f"src/nonvacuous/{part}", "nonvacuous", MAY_IMPORT[part] | {part}) == []
    assert part == "lab" or strays(f"src/nonvacuous/{part}", "torch") == []


@pytest.mark.parametrize("place", FROZEN + UNDER_FROZEN)
def test_what_is_frozen_reaches_nothing_that_is_free(place):
    allowed = tuple(f"nonvacuous.{name.replace('/', '.')}." for name in FROZEN + UNDER_FROZEN)
    ours = [pair for pair in imports(f"src/nonvacuous/{place}") if pair[1].startswith("nonvacuous")]
    assert [(file, name) for file, name in ours if not f"{name}.".startswith(allowed)] == []


@pytest.mark.parametrize(
    ("place", "package"),
    [
        ("src/nonvacuous", "nonvacuous_sphinx"),
        ("src", "experiments"),
        ("src", "benchmarks"),
        ("experiments", "benchmarks"),
    ],
)
def test_nothing_imports_what_is_built_on_it(place, package):
    assert strays(place, package) == []


def test_the_extension_imports_nothing_of_the_mathematics():
    assert strays("src/nonvacuous_sphinx", "nonvacuous", {"problems"}) == []


@pytest.mark.parametrize("folder", ["rules", "pages", "pictures", "web", "print"])
def test_what_one_output_needs_stays_in_its_folder(folder):
    outputs = tuple(f"nonvacuous_sphinx.{name}." for name in {"web", "print"} - {folder})
    found = imports(f"src/nonvacuous_sphinx/{folder}")
    assert [(file, name) for file, name in found if f"{name}.".startswith(outputs)] == []


def test_the_number_checker_imports_none_of_the_books_other_rules():
    shared = {"numbers", "book", "folds"}
    assert strays("src/nonvacuous_sphinx/numbers", "nonvacuous_sphinx", shared) == []


@pytest.mark.parametrize(
    ("modules", "slow"),
    [
        ("nonvacuous, nonvacuous_sphinx", ["numpy"]),
        ("nonvacuous.bounds, nonvacuous.cli", ["scipy", "torch", "constriction"]),
    ],
)
def test_a_front_door_opens_without_a_slow_library(modules, slow):
    program = f"import sys; sys.modules.update(dict.fromkeys({slow})); import {modules}"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_every_bound_is_exported_and_on_the_page_that_helps_to_choose():
    page = (ROOT / "docs/back/bounds.md").read_text("utf-8")
    assert [name for name in bounds.__all__ if f"nonvacuous.bounds.{name}`" not in page] == []
    for file in (ROOT / "src/nonvacuous/bounds").glob("*.py"):
        names = {getattr(node, "name", "") for node in ast.parse(file.read_text("utf-8")).body}
        public = {name for name in names if name.endswith("_bound") and not name.startswith("_")}
        assert public - {"least_possible_bound"} <= set(bounds.__all__)  # that one is a floor
