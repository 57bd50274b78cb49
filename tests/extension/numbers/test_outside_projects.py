"""The checker alone, in other people's projects, from the command line and without -W."""

import doctest
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import pytest
from sphinx.cmd.build import main as sphinx_main

from nonvacuous_sphinx.fill import main as fill_main

EXAMPLE = Path(__file__).parents[3] / "docs/back/number-checker-example.txt"
THE_BOOKS = "numpy scipy matplotlib yaml furo sphinx_design sphinx_proof sphinxcontrib.bibtex"
RST = """\
Light
=====

Sunlight -- the "quick" kind -- takes
499 seconds, or :math:`8.3` minutes.

{}
>>> seconds = 149.6e9 / 299_792_458
>>> print(f"takes {{seconds:.0f}} seconds, or {{seconds / 60:.1f}} minutes")
takes 499 seconds, or 8.3 minutes
"""
BARE = RST.format("")
FOLDED = BARE.replace("\n>>>", "\n   >>>").replace("\ntakes", "\n   takes")
FOLDED = FOLDED.replace("minutes.\n\n", "minutes.\n\n.. checks::\n")
MYST = EXAMPLE.read_text("utf-8")


def run(root, module, *arguments, allowed=()):
    """The same as ``run_fresh``, but in this process, which is several times quicker."""
    main = sphinx_main if module == "sphinx" else fill_main
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        patch.setattr(sys, "path", [*sys.path])
        patch.setattr(doctest, "compile", compile, raising=False)  # Sphinx's builder replaces it
        for name in set(THE_BOOKS.split()) - set(allowed):
            patch.setitem(sys.modules, name, None)
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as errors:
            status = main(arguments)
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())


def run_fresh(root, module, *arguments, allowed=()):
    """As after the documented install, which brings none of the book's libraries."""
    missing = set(THE_BOOKS.split()) - set(allowed)
    program = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({missing}));"
        f"runpy.run_module('{module}', run_name='__main__')"
    )
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")


def project(root, text, name="index.rst", extensions=(), conf=""):
    listed = [*extensions, *["myst_parser"] * (name.endswith(".md") and not extensions)]
    listed += ["nonvacuous_sphinx.numbers"] * ("nonvacuous_sphinx.numbers" not in listed)
    (root / "conf.py").write_text(f"extensions = {listed}\n{conf}", "utf-8")
    if text is not None:
        (root / name).write_bytes(text.encode())
    return ["yaml"] * name.endswith(".md")


def build(root, text, *options, builder="doctest", run=run, **settings):
    allowed = project(root, text, **settings)
    return run(root, "sphinx", "-q", "-b", builder, *options, ".", "out", allowed=allowed)


def fill(root, text, *options, name="index.rst", run=run, **settings):
    allowed = project(root, text, name, **settings)
    done = run(root, "nonvacuous_sphinx.fill", *options, name, allowed=allowed)
    return done, (root / name).read_bytes().decode()


def blamed(built):
    return re.findall(r"(\w+)\.\w+:(\d+): WARNING", built.stderr)


def test_the_documented_commands_need_none_of_the_books_libraries(tmp_path):
    empty = re.sub(r"(?m)^ *takes 499.*\n", "", MYST)
    done, filled = fill(tmp_path, empty, "--prose", name="index.md", run=run_fresh)
    assert (done.returncode, filled) == (0, MYST) and empty != MYST
    built = build(tmp_path, MYST, name="index.md", run=run_fresh)
    assert (built.returncode, built.stderr) == (0, "")


@pytest.mark.parametrize(
    ("text", "name", "line"),
    [(BARE, "index.rst", 5), (FOLDED, "index.rst", 5), (MYST, "index.md", 3)],
    ids=["bare", "folded", "the documented example"],
)
def test_a_wrong_number_fails_at_its_line(tmp_path, text, name, line):
    right = build(tmp_path, text, name=name)
    assert (right.returncode, right.stderr) == (0, "")
    wrong = build(tmp_path, text.replace("499", "498", 1), "-E", name=name)
    assert wrong.returncode == 1
    assert f'{name}:{line}: WARNING: the text says "498"' in wrong.stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.rst", "Top\n===\n\n.. include:: part.txt\n"),
        ("index.md", "# Top\n\n```{include} part.txt\n```\n"),
    ],
)
def test_a_number_in_an_included_file_is_reported_there(tmp_path, name, text):
    (tmp_path / "part.txt").write_text("Words.\n\n" * 4 + "More words.\nIt is 12.5.\n", "utf-8")
    built = build(tmp_path, text, name=name)
    assert built.returncode == 1
    assert 'part.txt:10: WARNING: no check vouches for "12.5"' in built.stderr


def test_only_the_doctest_builder_fails_without_w_and_it_fails_again(tmp_path):
    html = build(tmp_path, BARE.replace("499", "498", 1), builder="html")
    assert (html.returncode, blamed(html)) == (0, [("index", "5")])
    assert build(tmp_path, None).returncode == 1  # though the page is not read again


def test_a_kind_of_warning_can_be_suppressed(tmp_path):
    text = f"{BARE}\nEnd\n---\n\nIt is 12.5.\n"
    conf = "suppress_warnings = ['numbers.unvouched']"
    built = build(tmp_path, text, conf=conf)
    assert (built.returncode, built.stderr) == (0, "")
    assert blamed(build(tmp_path, text.replace("499", "498", 1), "-E", conf=conf)) == [
        ("index", "5")
    ]


def test_a_book_can_begin_with_one_page(tmp_path):
    (tmp_path / "part").mkdir()
    untested = ":orphan:\n\nIt is 12.5.\n\n>>> never_defined\n"
    for name in ("other", "part/draft"):
        (tmp_path / f"{name}.rst").write_text(untested, "utf-8")
    (tmp_path / "part/wrong.rst").write_text(":orphan:\n\nIt is 12.5.\n", "utf-8")
    built = build(tmp_path, BARE, conf="number_pages = ['index.rst']")
    assert (built.returncode, built.stderr) == (0, "")
    conf = "number_pages = ['part', 'indx']\nnumber_pages_excluded = ['**/dr*']"
    built = build(tmp_path, BARE, conf=conf)
    assert blamed(built) == [("wrong", "3")] and "'indx', which matches no page" in built.stderr


AFTER = {
    "The revenue is 27.5 dollars, or 3.93 a day. Yes, 27.5.": True,
    "It is 392.9% a day.": True,
    "The revenue is 27.6.": False,
    "It is 3.93, or 27.5 a day.": False,
    "It is 4 dollars a day.": False,
    "It takes 27.5 hours and 8.5 minutes.": True,
    "It takes 8.5 hours.": False,
    "Later\n-----\n\nThe revenue is 27.5.": False,
}
FIRST = """\
:orphan:

>>> revenue = 3 * 2.5 + 4 * 5
>>> revenue, revenue / 7
(27.5, 3.9285714285714284)
>>> print(f"{revenue - 19} minutes")
8.5 minutes

"""


def test_code_may_come_first_and_the_text_may_round_it(tmp_path):
    for number, prose in enumerate(AFTER):
        (tmp_path / f"{number}.rst").write_text(f"{FIRST}{prose}\n", "utf-8")
    failed = {int(page) for page, _ in blamed(build(tmp_path, BARE))}
    assert {prose: number not in failed for number, prose in enumerate(AFTER)} == AFTER
    strict = build(tmp_path, BARE, conf="number_after_code = False")
    assert len({page for page, _ in blamed(strict)}) == len(AFTER)


NOTEBOOK = """\
---
file_format: mystnb
kernelspec: {name: python3}
---
# Cells

```{code-cell} ipython3
%precision 4
price = 2.5  # given: the shop
%time revenue = 3 * 2.5 + 4 * 5
revenue / 7
```

That is 3.93 a day, of {eval}`revenue`.

```{code-cell} ipython3
:tags: [remove-cell]
tax = revenue / 5
```

At 2.5 each, the tax is 5.5.

```{checks}
>>> print(f"At {price} each, the tax is {tax}")
At 2.5 each, the tax is 5.5
```
"""


def test_a_notebooks_cells_vouch_and_share_their_variables(tmp_path):
    settings = {"name": "index.md", "extensions": ["myst_nb"]}
    settings["conf"] = "nb_execution_mode = 'inline'\nexclude_patterns = ['jupyter_execute']"
    built = build(tmp_path, NOTEBOOK, run=run_fresh, **settings)
    assert (built.returncode, blamed(built)) == (0, [])
    built = build(tmp_path, NOTEBOOK.replace("4 * 5", "4 * 6"), run=run_fresh, **settings)
    assert ("index", "14") in blamed(built) and "the tax is 6.3" in built.stdout + built.stderr
    assert re.search(r"\b1 failure in tests", (tmp_path / "out/output.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    ("text", "name"),
    [(BARE, "index.rst"), (FOLDED, "index.rst"), (MYST, "index.md")],
    ids=["bare", "folded", "markdown"],
)
def test_fill_writes_outputs_alone_and_keeps_a_files_line_ends(tmp_path, text, name):
    text = "\ufeff" + text.replace("\n", "\r\n")
    empty = re.sub(r"(?m)^ *takes 499.*\n", "", text)
    assert empty != text
    done, filled = fill(tmp_path, empty, name=name)
    assert (done.returncode, filled) == (0, text)


TRIP = r"""# Trip

The $1{,}200$ km at [speed](#trip) 60 take 20.0 hours, which is eight shifts, and cost \$150.

So 20.0 hours is below the limit of 24 hours. It is $2.4 \times 10^{3}$ km both ways.

| leg | km |
|-|-|
| 0.25 | 300 |

```{checks}
>>> km, speed, limit = 1200, 60, 2 * 12
>>> hours, shifts = km / speed, "eight" if km < 2000 else "sixteen"
>>> print(f"{km} km at speed {speed} take {hours:.1f} hours … {shifts} shifts … ${km // 8}")
1200 km at speed 60 take 20.0 hours … eight shifts … $150
>>> print(f"{hours} hours is {'below' if hours < limit else 'above'} the limit of {limit} hours")
20.0 hours is below the limit of 24 hours
>>> print(f"is {2 * km / 1000} × 10^3 km\n{1 / 4} | {km // 4}")
is 2.4 × 10^3 km
0.25 | 300
```
"""


@pytest.mark.parametrize("was_filled", [False, True])
def test_fill_can_write_the_prose_but_leaves_a_comparison_that_has_turned(tmp_path, was_filled):
    settings = {"name": "index.md", "conf": "myst_enable_extensions = ['dollarmath']"}
    text = TRIP.replace("= 1200", "= 2400")
    if was_filled:
        text = fill(tmp_path, text, **settings)[1]
    done, filled = fill(tmp_path, text, "--prose", **settings)
    first = r"The $2{,}400$ km at [speed](#trip) 60 take 40.0 hours, which is sixteen shifts, and"
    assert rf"{first} cost \$300." in filled and f"\n+{first}" in done.stdout
    assert r"So 20.0 hours is below the limit of 24 hours. It is $4.8 \times 10^{3}$" in filled
    assert ("| 0.25 | 600 |" in filled) != was_filled  # only its old output shows a row's place
    assert done.returncode == 1 and 'index.md:5: the text says "20.0"' in done.stderr


def test_fill_rounds_as_the_text_did_and_writes_no_prose_after_an_error(tmp_path):
    text = f"{FIRST}It is 27.5, or 3.93 a day.\n".replace("4 * 5", "4 * 6")
    done, filled = fill(tmp_path, text, "--prose")
    assert done.returncode == 0 and filled.endswith("It is 31.5, or 4.50 a day.\n")
    done, filled = fill(tmp_path, f"{text}\n>>> 1 / 0\n", "--prose")
    assert "index.rst:11: doctest failed" in done.stderr and "It is 27.5" in filled


def test_fill_imports_from_doctest_path_as_the_build_does(tmp_path):
    (tmp_path / "code").mkdir()
    (tmp_path / "code/shop_prices.py").write_text("TEA = 2.5", "utf-8")
    text = "Tea\n===\n\n>>> from shop_prices import TEA\n>>> TEA\n"
    done, filled = fill(tmp_path, text, conf="doctest_path = ['code']")
    assert (done.returncode, filled) == (0, f"{text}2.5\n")


def test_fill_reports_an_output_in_an_included_file_and_writes_nothing(tmp_path):
    (tmp_path / "part.txt").write_text(".. doctest::\n\n   >>> 1 + 1\n   3\n", "utf-8")
    text = "Top\n===\n\n.. include:: part.txt\n"
    done, filled = fill(tmp_path, text)
    assert (done.returncode, filled) == (1, text)
    assert re.search("doctest failed in the included file .*part.txt", done.stderr)


def test_fill_leaves_a_counting_word_that_an_output_matched_by_chance(tmp_path):
    text = "Sum\n===\n\nEach row has one cell, and the sum is 55.\n\n"
    text += ">>> [max(37, 1), sum(range(12))]\n[1, 55]\n"
    _, filled = fill(tmp_path, text, "--prose")
    assert "Each row has one cell, and the sum is 66." in filled


@pytest.mark.parametrize("step", [1, -1])
def test_a_failed_doctest_fails_beside_sphinxs_own_extension(tmp_path, step):
    extensions = ["sphinx.ext.doctest", "nonvacuous_sphinx.numbers"][::step]
    built = build(tmp_path, FOLDED.replace("499", "498"), extensions=extensions)
    assert built.returncode == 1
    assert 'index.rst", line 10' in built.stderr and "already registered" not in built.stderr


def test_set_up_code_and_hidden_doctests_serve(tmp_path):
    text = (
        "Sum\n===\n\n.. testsetup::\n\n   total = sum(range(101))\n\nIt is 5,050.\n\n"
        ".. doctest::\n   :hide:\n\n   >>> total\n   5050\n"
    )
    for builder in ("doctest", "html"):
        built = build(tmp_path, text, builder=builder)
        assert (built.returncode, built.stderr) == (0, "")


@pytest.mark.parametrize(
    "conf", ["checked_package = 'statistics'", "doctest_test_doctest_blocks = ''"]
)
def test_settings_narrow_what_may_vouch(tmp_path, conf):
    assert build(tmp_path, BARE, conf=conf).returncode == 1


@pytest.mark.parametrize("theme", ["alabaster", "classic"])
def test_any_theme_gets_the_links(tmp_path, theme):
    built = build(tmp_path, FOLDED, "-j2", conf=f"html_theme = '{theme}'", builder="html")
    assert (built.returncode, built.stderr) == (0, "")
    html = (tmp_path / "out/index.html").read_text("utf-8")
    assert '<a class="checked to-check-1-1-2" href="#check-1" tabindex="-1">499</a>' in html
    assert r"\class{checked to-check-1-1-2}{8.3}" in html and 'id="check-1"' in html
    assert "checks.js" in html and (tmp_path / "out/_static/checks.js").exists()


@pytest.mark.parametrize(("builder", "file"), [("latex", "*.tex"), ("text", "index.txt")])
def test_other_outputs_show_plain_numbers(tmp_path, builder, file):
    assert build(tmp_path, FOLDED, builder=builder).returncode == 0
    assert "499 seconds, or" in next((tmp_path / "out").glob(file)).read_text("utf-8")
