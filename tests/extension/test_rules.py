"""Rules 2 to 5, and the shape and order of chapters."""

import subprocess
import sys

import pytest
from sphinx.cmd.build import main as sphinx_build

from nonvacuous_sphinx.rules.chapters import SECTIONS
from tests.extension.conftest import Book, renamed

ERRATUM = """---
where: §4.1
kind: slip
---

# E01: A sign

## What it says

{tag}`PAPER §4.1` Less.

## Corrected reading

{tag}`MY ANALYSIS` More.

## What changes in the results

{tag}`MY ANALYSIS` Still 12.12.

## Why

{tag}`MY ANALYSIS` Because.

```{checks}
>>> from nonvacuous import paper
>>> paper.HEADLINE_BOUND
12.12
```
"""
BOX = "```{erratum} E01\n```\n\n## Going deeper"
SECOND = renamed(Book.chapter, "second")


MISTAKES = [
    ("{tag}`PAPER §1`\n", "", ".md:12: WARNING: this paragraph has no provenance tag"),
    ("{tag}`PAPER §1`\n\nA bound", "{tag}`PAPER §1` Yes.\n\nA bound", "no provenance tag"),
    ("PAPER §1", "PAPER §9.9", "the paper has no §9.9"),
    ("A bound is", "By §9.9, a bound is", "the paper has no §9.9"),
    ("PAPER §1", "MY OPINION", "unknown tag 'MY OPINION'"),
    ("PAPER §1", "SOURCE: nobody", "'nobody' is no key of the bibliography"),
    (":status: Proved\n", "", "needs a ':status:'"),
    ("Proved", "Obvious", "needs a ':status:'"),
    ("Proved", "Stated", "the key of its reference"),
    ("Proved", "Empirical", "the range tried"),
    (":::{prf:proof} prop-guessing-cost", ":::{note}", "is marked Proved, but"),
    ("{prf:proof} prop-guessing-cost", "{prf:proof} prop-other", "follows no statement"),
    (":label: prop-guessing-cost\n", "", "needs a label"),
    (":label: prop-guessing-cost", ":label: thm-guessing-cost", "needs a label"),
    ("## Going deeper", BOX.replace("E01", "E08"), "unknown erratum E08"),
    ("rolls a die", "see {erratum}`E07`", "unknown erratum E07"),
    (":::{question}\nDoes the text matter?\n:::", "", "three {question} blocks"),
    (":::{answer}\nIt has two sides.\n:::", "", "three {question} blocks"),
    ("{deeper} Why", "{admonition} Why", "needs a {deeper} block"),
    ("{drawing} cost", "{drawing} missing", "has no function missing"),
    ("nonvacuous.bounds.guessing\n", "nonvacuous.missing\n", "no module nonvacuous.missing"),
    ("rolls a die", "is in Chapter 3", "'Chapter 3' will drift"),
    ("rolls a die", "is a {define}`blind guesser <again>`", "is also defined in"),
    *((f"## {title}\n", "## Other\n", f'lacks "{title}"') for title in SECTIONS),
    ("guessing-cost", "second", "prop-second already labels a statement in a"),
    *(
        ("rolls a die", link, f".md:19: WARNING: {target} comes later in the book")
        for link, target in [
            ("{prf:ref}`prop-last`", "prop-last"),
            ("{chapter}`last`", "last"),
            ("{doc}`last`", "last"),
            ("[this](last.md)", "last"),
        ]
    ),
]
FAULTY_ERRATA = {
    "E01": ("kind: slip", "kind: blunder", "needs a 'kind:'"),
    "E02": ("where: §4.1", "where: §9", "needs a 'where:'"),
    "E03": ("## Why", "## How", "needs these headings"),
    "E04": ("Still 12.12", "Still 12.13", 'E04.md:18: WARNING: the text says "12.13"'),
    "E05": ("kind: slip", "kind: slip\nchanges: up by 0.06", "without figures"),
    "E06": ("kind: slip", "kind: slip\nchanges: the bound: it rises", "needs lines 'name: value'"),
    "E09": ("A sign", "Unseen", "no page shows E09"),
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """A chapter or an erratum for each mistake, between two sound chapters."""
    book = Book(tmp_path_factory.mktemp("faulty"))
    for number, (right, wrong, _) in FAULTY_ERRATA.items():
        book.write(f"errata/{number}.md", ERRATUM.replace("E01", number).replace(right, wrong))
    chapters = {
        f"m{n}": renamed(Book.chapter.replace(right, wrong), f"m{n}")
        for n, (right, wrong, _) in enumerate(MISTAKES)
    }
    boxes = "".join(f"```{{erratum}} E0{n}\n```\n\n" for n in range(1, 7))
    chapters = {"a": SECOND, **chapters, "last": renamed(Book.chapter, "last")}
    return book.build(chapters=chapters, boxes=f"# Boxes\n\n{boxes}")


@pytest.mark.parametrize("number", range(len(MISTAKES)), ids=[m[2] for m in MISTAKES])
def test_a_planted_mistake_is_named(faulty, number):
    right, _, message = MISTAKES[number]
    assert right in Book.chapter
    assert message in faulty.about(f"m{number}")


def test_the_smallest_chapter_passes(faulty):
    assert faulty.about("a") == faulty.about("last") == ""


@pytest.mark.parametrize("number", FAULTY_ERRATA)
def test_a_faulty_erratum_is_named(faulty, number):
    assert FAULTY_ERRATA[number][2] in faulty.about(number)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("site"))
    book.write("errata/E01.md", "\ufeff" + ERRATUM)
    one = book.chapter.replace("rolls a die", "awaits {ahead}`prop-second` in {ahead}`two`")
    two = SECOND.replace("rolls a die", "obeys {prf:ref}`prop-guessing-cost`")
    two = two.replace("PAPER §1", "SOURCE: coins").replace("Proved", "Stated (coins)")
    drawing = "```{drawing} one:cost\n:alt: A curve.\n\nA caption.\n```"
    built = book.build(
        "html",
        chapters={"one": one.replace("## Going deeper", BOX), "two": two},
        settings={"numfig": True},
        front=f"# Front\n\n{{tag}}`MY EXPLANATION`\n\n{drawing}\n",
        log="# Log\n\n```{errata-log}\n```\n",
    )
    assert built.warnings == ""
    return built


def test_sources_and_stated_results_cite_the_bibliography(site):
    assert site.html("two").count("Tosser [") == 2


def test_an_erratum_is_boxed_and_logged_from_one_file(site):
    assert "Paper erratum E01: A sign" in site.html("one")
    assert 'href="log.html#log-e01"' in site.html("one")
    assert 'href="one.html#erratum-e01"' in site.html("log")
    assert 'href="../one.html#erratum-e01"' in site.html("errata/E01")


def test_statements_are_numbered_by_chapter_and_needs_are_derived(site):
    assert '#prop-second" data-preview="two">Proposition 2.1<' in site.html("one")
    assert "school algebra only" in site.html("one")
    assert 'Builds on: <a class="reference internal" href="one.html">' in site.html("two")


def test_another_project_cites_a_theorem_by_label(site, tmp_path):
    inventory = site.out / "objects.inv"
    (tmp_path / "conf.py").write_text(
        "extensions = ['sphinx.ext.intersphinx']\n"
        f"intersphinx_mapping = {{'book': ('https://book.example/', {str(inventory)!r})}}",
        "utf-8",
    )
    citing = "Other\n=====\n\n:external+book:ref:`prop-guessing-cost`\n"
    (tmp_path / "index.rst").write_text(citing, "utf-8")
    assert sphinx_build(["-qWn", str(tmp_path), str(tmp_path / "out")]) == 0
    html = (tmp_path / "out/index.html").read_text("utf-8")
    assert 'href="https://book.example/one.html#prop-guessing-cost"' in html
    assert "Proposition 1.1 (The cost of guessing)" in html


def test_the_downloadable_script_prints_what_the_page_shows(site):
    script = site.out / "chapter_one.py"
    assert subprocess.check_output([sys.executable, script], encoding="utf-8") == "15.62 bits\n"


def test_only_the_figures_of_chapters_are_numbered(site):
    assert "Fig. 1.1" in site.html("one")
    assert "A caption." in site.html("front") and "Fig. " not in site.html("front")


def test_a_published_label_or_address_cannot_go(book):
    pin = {"update_published": True}
    assert book.build(chapters={"one": book.chapter}, settings=pin).warnings == ""
    relabelled = book.build(chapters={"one": SECOND}, settings=pin)
    assert "one.html#prop-guessing-cost was published and is gone" in relabelled.warnings
    assert "prop-guessing-cost" in (book.root / "published/labels.txt").read_text("utf-8")
    (book.root / "one.md").unlink()
    moved = book.build(chapters={"moved": book.chapter}, settings={"require_published": True})
    assert "one.html was published" in moved.warnings
    assert "published/ is behind the book (moved.html" in moved.warnings


def test_one_page_is_checked_alone_with_the_right_numbering(book):
    broken = book.chapter.replace("15.62 bits", "15.63 bits", 1)
    two = SECOND.replace("rolls a die", "obeys {prf:ref}`prop-guessing-cost`")
    chapters = {"one": broken, "two": two}
    built = book.build("html", chapters=chapters, settings={"only_pages": ["two"]})
    assert built.warnings == ""
    assert "Proposition 1.1" in built.html("two")
    assert "15.63" in book.build(chapters=chapters, settings={"only_pages": ["one"]}).warnings
