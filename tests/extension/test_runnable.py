"""Copied text, notebooks and the wheel, on one tiny book. tests/browser runs the real book's."""

import json
import zipfile

import pytest
from bs4 import BeautifulSoup

from nonvacuous_sphinx.runnable import code
from nonvacuous_sphinx.runnable.markdown import escape, plain_tex
from tests.extension.conftest import Book

ADDRESS = "https://book.example/en/v1"
WHEEL = "_downloads/tiny-2.0-py3-none-any.whl"
PYPROJECT = """[project]
name = "tiny"
version = "2.0"
readme = "README.txt"
license-files = []
requires-python = ">=3.11,<3.15"
optional-dependencies = { lab = [] }
"""
EXTRAS = "# Extras\n\n```{install-line} lab\n```\n\n```{install-line} lab,labs\n```\n"
BOXES = r"""# Boxes

```{doctest}
>>> import nonvacuous
>>> print("$ tool run \\\n  --fast\ndone")
$ tool run \
  --fast
done
```

```{doctest}
>>> print("</textarea> &amp;")
</textarea> &amp;
```

```{checks}
>>> later = nonvacuous.__name__
```

```python
never_run()
```

```sh
tool run [FILE]
```

```sh
make all  # slow
```

```console
$ ls
a.txt
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("runnable"))
    book.write("pyproject.toml", PYPROJECT)
    for name in ("README.txt", "src/tiny/__init__.py", "build/lib/tiny/stale.py"):
        book.write(name, "")
    settings = {"site_package": ".", "html_baseurl": ADDRESS}
    chapters = {"first": Book.chapter}
    return book.build("html", chapters=chapters, settings=settings, boxes=BOXES, extras=EXTRAS)


def test_a_chapter_folds_away_which_python_to_have_and_how_to_get_jupyter(built):
    page = BeautifulSoup(built.html("first"), "html.parser")
    how = page.select_one("details.how:not([open]):has(.install-line)").text
    assert "Python 3.11 to 3.14" in how and "pip install notebook" in how


def test_an_install_line_takes_only_extras_that_the_package_has(built):
    (line,) = BeautifulSoup(built.html("extras"), "html.parser").select(".install-line pre")
    assert line.text.strip() == f'pip install "tiny[lab] @ {ADDRESS}/{WHEEL}"'
    assert "the package has no extra called labs" in built.warnings


def test_a_button_copies_only_what_can_be_run(built):
    boxes = BeautifulSoup(built.html("boxes"), "html.parser").select("div.highlight")
    assert [box.textarea and box.textarea.text.strip() for box in boxes] == [
        "tool run \\\n  --fast",
        'print("</textarea> &amp;")',
        'import nonvacuous\nprint("$ tool run \\\\\\n  --fast\\ndone")\n'
        'print("</textarea> &amp;")\nlater = nonvacuous.__name__',
        *(None, None, "make all", "ls"),
        f'pip install "{ADDRESS}/{WHEEL}"',
    ]


def test_a_book_that_knows_its_address_gives_it_to_its_notebooks(built):
    cells = json.loads((built.out / "first.ipynb").read_text("utf-8"))["cells"]
    assert cells[1]["source"] == f'%pip install --quiet "{ADDRESS}/{WHEEL}"'
    assert f"]({ADDRESS}/first.html#prop-guessing-cost)" in "".join(c["source"] for c in cells)


def test_the_wheel_holds_nothing_from_an_earlier_build(built):
    names = zipfile.ZipFile(built.out / WHEEL).namelist()
    assert [name for name in names if name.endswith(".py")] == ["tiny/__init__.py"]


@pytest.mark.parametrize(
    ("program", "pasted"),
    [
        ("def f():\n    x = 1\n\n    return x\nf()\n", "def f():\n    x = 1\n    return x\n\nf()"),
        ("x = 1\n\nif x:\n    y = '''a\n\nb'''\n", "x = 1\n\nif x:\n    y = '''a\n\nb'''\n"),
        ("for x in 'a': pass\n\nx\n", "for x in 'a': pass\n\nx"),
    ],
)
def test_blank_lines_are_where_the_console_needs_them(program, pasted):
    assert code.for_console(program) == pasted


def test_a_shell_comment_goes_and_a_quoted_hash_stays():
    assert code.for_shell("# Split\ntool --at ' # ' x#y  # here\nls") == "tool --at ' # ' x#y\nls"


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        ("a \\brk =\n b\\brk\\le c", r"a = b \le c"),
        (r"\loss{\frac{a}{\{b\}}} + \lossy", r"{\color{#1f6fb2}{\frac{a}{\{b\}}}} + \lossy"),
        (r"\subsample{x^{2}\\}", r"{\color{#1d8567}{x^{2}\\}}"),
    ],
)
def test_a_notebooks_formula_needs_none_of_the_books_macros(formula, plain):
    assert plain_tex(formula) == plain


def test_prose_stays_prose():
    assert escape("$5 *a* <b>") == "<span>&#36;</span>5 &#42;a&#42; &#60;b>"
