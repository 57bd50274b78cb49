"""The checker among the book's other rules, and the commands that run a page's code."""

import pytest

from nonvacuous import paper
from nonvacuous_sphinx import fill
from tests.extension.conftest import Book, renamed

OPENING = "# Page\n\n{tag}`MY EXPLANATION`\n\n"
PLACES = {
    "sentence": "It is\nabout 12.12 bits.",
    "inline formula": "It is $R \\le 12.12$.",
    "displayed formula": "$$\nR\n= 12.12\n$$",
    "table": "| a | b |\n|---|---|\n| x | y |\n| z | 12.12 |",
    "list": "- one\n- *then 12.12*",
    "heading": "## Why 12.12\n\n{tag}`MY ANALYSIS`",
    "answer": ":::{answer}\nFirst.\n\nThen 12.12.\n:::",
    "fold title": ":::{deeper} Why 12.12\nBecause.\n:::",
    "theorem": ":::{prf:observation}\n:label: obs-x\n:status: Computed\n\nIt is 12.12.\n:::",
    "status": ":::{prf:observation}\n:label: obs-x\n:status: Empirical (to 12.12)\n\nYes.\n:::",
    "backticks": "It is `12.12`.",
    "pasted output": "```text\nbound 12.12\n```",
    "raw html": "<p>12.12</p>",
}

HEADLINE = ">>> from nonvacuous import paper\n>>> print(f'{paper.HEADLINE_BOUND}')\n12.12"


def block(kind, code):
    return f"\n\n```{{{kind}}}\n{code}\n```\n"


def page(prose, code=HEADLINE):
    return OPENING + prose + block("checks", code)


PROGRAMS = [
    ("starter", "x = ...\nassert x == 4", ""),
    ("solution", "x = 4\nassert x == 4", ""),
    ("starter", "x = 4\nassert x == 4", ".md:15: WARNING: this starter passes"),
    ("starter", "x = 1\nimport no_such", ".md:16: WARNING: this starter raised"),
    ("solution", "x = 5\nassert x == 4", ".md:16: WARNING: this solution raised Assert"),
    ("grader", "f(1)", ".md:15: WARNING: a {grader} follows a {starter}"),
]
NOT_RUN = ["```pycon\n>>> 1\n2\n```", "    >>> 1", ">>> 1", "- >>> 1", "```\n>>> 1\n```"]
LATER = page("It is 12.12.") + "\nOf 10,000." + block("KIND", ">>> paper.SUBSAMPLE\n10000")


def placed(prose, number="12.12"):
    return page(prose.replace(" bits", "").replace("\\le", "=").replace("12.12", number))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """One book, with a page for each case."""
    pages = {kind: LATER.replace("KIND", kind) for kind in ("checks", "doctest")}
    for n, prose in enumerate(PLACES.values()):
        pages[f"right{n}"] = placed(prose).replace("obs-x", f"obs-right{n}")
        pages[f"wrong{n}"] = placed(prose, "12.13").replace("obs-x", f"obs-wrong{n}")
    for n, (kind, code, _) in enumerate(PROGRAMS):
        pages[f"program{n}"] = page("It is 12.12.") + block(kind, code)
    pages |= {f"prompt{n}": page(prose) for n, prose in enumerate(NOT_RUN)}
    pages["no_reason"] = page("{unchecked}`45`")
    pages["two_numbers"] = page("{unchecked}`45 or 46 <from memory>`")
    pages["drawn"] = page("It is 12.12.") + "\n```{drawing} plot\n:alt: A plot.\n\nA plot.\n```\n"
    book = Book(tmp_path_factory.mktemp("cases"))
    book.write("figures/drawn.py", 'def plot(figure):\n    figure.text(0, 0, "182 entries")\n')
    chapters = {
        name: renamed(book.template, name).replace(part, f"{part} Or 15.63.", 1)
        for name, part in [("caption", "What guessing costs."), ("description", "doubles.")]
    }
    return book.build(chapters=chapters, **pages)


@pytest.mark.parametrize(("n", "prose"), list(enumerate(PLACES.values())), ids=PLACES)
def test_one_changed_digit_is_named_with_its_file_and_line(built, n, prose):
    line = placed(prose).partition("12.12")[0].count("\n") + 1
    warnings = built.about(f"wrong{n}")
    assert f".md:{line}: WARNING: " in warnings and '"12.13"' in warnings
    assert built.about(f"right{n}") == ""


def test_a_drawings_caption_description_and_labels_are_checked(built):
    assert '"15.63"' in built.about("caption") and '"15.63"' in built.about("description")
    assert "drawn.py:2: WARNING: the label '182 entries'" in built.warnings


def test_no_command_waves_a_changed_value_through(book, monkeypatch):
    monkeypatch.setattr(paper, "HEADLINE_BOUND", 12.13)
    built = book.build(page=page("It is 12.12."))
    assert built.status == 1 and "page.md:9: WARNING: doctest failed" in built.warnings
    assert fill.fill(book.root / "page.md") == (1, [])
    filled = (book.root / "page.md").read_text("utf-8")
    (book.root / "published").mkdir()
    built = book.build(page=filled, settings={"update_published": True})
    assert built.status == 1 and 'page.md:5: WARNING: the text says "12.12"' in built.warnings
    assert [file.name for file in (book.root / "published").iterdir()] == ["labels.txt"]


def test_checks_share_names_and_a_shown_doctest_runs_alone(built):
    assert built.about("checks") == ""
    assert "when it is copied alone" in built.about("doctest")


@pytest.mark.parametrize("n", range(len(PROGRAMS)))
def test_a_solution_passes_and_its_starter_fails(built, n):
    message, warnings = PROGRAMS[n][2], built.about(f"program{n}")
    assert message in warnings and bool(message) == bool(warnings)


def test_the_readme_is_checked_and_run(book, monkeypatch):
    def warnings(number):
        book.write("README.md", f"# Tiny\n\nIt is {number}.\n\n<!-- checks\n{HEADLINE}\n-->\n")
        settings = {"checked_readme": True, "exclude_patterns": ["README.md", "_build"]}
        return book.build(page=page("It is 12.12."), settings=settings).warnings

    assert warnings("12.12") == ""
    assert 'README.md:3: WARNING: the text says "12.21"' in warnings("12.21")
    monkeypatch.setattr(paper, "HEADLINE_BOUND", 12.13)
    assert "README.md:7: WARNING: doctest failed" in warnings("12.12")


def test_fill_writes_outputs_in_place_and_reports_errors(tmp_path, capsys):
    path = tmp_path / "page.md"
    typed = "- item\n\n  ```{checks}\n  >>> for n in 1, 2:\n  ...  print(n)\n%s  >>> 1/0\n  ```\n"
    path.write_text(typed % "  stale\n", "utf-8")
    assert fill.main([str(path)]) == 1
    assert path.read_text("utf-8") == typed % "  1\n  2\n"
    assert "page.md:8: doctest failed" in capsys.readouterr().err


@pytest.mark.parametrize("n", range(len(NOT_RUN)), ids=NOT_RUN)
def test_a_prompt_that_is_not_run_fails(built, n):
    assert "this >>> is never run" in built.about(f"prompt{n}")


def test_a_run_without_tests_fails(book):
    assert "no doctest was run" in book.build(page=f"{OPENING}Words.").warnings


def test_exemptions_are_counted_and_kept_rare(book):
    exempt = "{unchecked}`45 <from memory>`"
    built = book.build(page=page(f"{exempt} {'12.12 ' * 60}", "\n".join([HEADLINE] * 60)))
    assert (built.status, built.warnings) == (0, "")
    assert "numbers: 60 checked, 1 exempted" in built.log
    assert "under 2%" in book.build(page=page(f"{exempt} 12.12")).warnings


def test_an_exemption_covers_one_number_and_says_why(built):
    assert "gives its reason" in built.about("no_reason")
    assert "one number" in built.about("two_numbers")
