"""The glossary, map, index of results, code demos, API and scripts, from one tiny book."""

import re
import subprocess
import sys
from functools import cache

import pytest
from bs4 import BeautifulSoup

from nonvacuous_sphinx.pages.chapter_map import direct_needs, everything_needed
from nonvacuous_sphinx.pages.glossary import plural
from tests.extension.conftest import Book

LISTINGS = {
    "glossary": "{term-list}",
    "picture": "{chapter-map}",
    "words": "{chapter-needs}",
    "results": "{results-index}",
    "demos": "{code-demos}",
    "api": "{api-reference} nonvacuous",
}
SETTINGS = {
    "glossary_page": "glossary",
    "paper_module": "nonvacuous.paper",
    "paper_results": ["TABLE_1"],
    "everyday_words": ["third"],
}
ERROR_AND_LOOP = """
```{doctest}
>>> from nonvacuous.bounds import guessing
>>> for size in (2, 4):
...     guessing.bits_per_token(size)
1.0
2.0
>>> 1 / 0
Traceback (most recent call last):
ZeroDivisionError: division by zero
>>> "done"
'done'
```

## Going deeper"""


FROM_THE_PAPER = """
That is for 50,257 tokens or 1,024 bytes.

```{checks}
>>> from nonvacuous.bounds import prior
>>> print(f"{paper.VOCAB_SIZE} tokens or {prior.BITS_PER_KB // 8} bytes")
50257 tokens or 1024 bytes
```

## Going deeper"""


MODULE = '''"""A part."""
import missing
A = 1
"""One."""
hidden = 2
class B:
    def __init__(self, x):
        self.x = x
    def c(self, d=2): ...
    def _e(self): ...
    @property
    def f(self) -> int: ...
'''


def chapter(name, prose="", proof=""):
    text = Book.chapter.replace("guessing-cost", name).replace("blind guesser", name)
    text = text.replace("{drawing} ", "{drawing} first:")  # borrowed, so as to be drawn once
    text = text.replace("Uniform guessing", name.title()).replace("What guessing costs.", "Costs.")
    return text.replace("rolls a die.", f"rolls a die. {prose}").replace("Every token gets", proof)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    chapters = {
        "first": Book.chapter.replace("\n## Going deeper", ERROR_AND_LOOP),
        "third": chapter(
            "third",
            "Not `blind guesser`, but Blind guessers, and a blind guesser.",
            "By {prf:ref}`prop-guessing-cost`, each gets",
        ),
        "last": chapter("last", "A third of {prf:ref}`prop-third` {prf:ref}`prop-guessing-cost`."),
    }
    # The context length by chance, which the demos must not list.
    chapters["last"] = chapters["last"].replace("\n## Going deeper", FROM_THE_PAPER)
    pages = {name: f"# {name}\n\n```{listing}\n```\n" for name, listing in LISTINGS.items()}
    pages["module"] = (
        "# Module\n\n{tag}`MY EXPLANATION` See {py:mod}`nonvacuous.paper`,\n"
        "{py:func}`nonvacuous.bounds.kb_to_bits` or {py:func}`nonvacuous.bounds.prior.kb_to_bits`."
    )
    book = Book(tmp_path_factory.mktemp("generated"))
    result = book.build("html", chapters=chapters, settings=SETTINGS, **pages)
    assert result.warnings == ""
    return result


@cache
def parsed(html):
    return BeautifulSoup(html, "html.parser")


def select(built, page, selector):
    return parsed(built.html(page)).select(selector)


def texts(built, page, selector):
    return [" ".join(node.get_text().split()) for node in select(built, page, selector)]


def test_the_glossary_lists_each_term_in_order_with_its_meaning_and_its_home(built):
    assert texts(built, "glossary", "dl.terms dt") == ["blind guesser", "last", "third"]
    meaning = "A forecaster who gives every token the same probability. Chapter 1"
    assert texts(built, "glossary", "dl.terms dd")[0] == meaning
    assert select(built, "glossary", "dd a")[0]["href"] == "first.html#term-blind-guesser"


def test_only_the_first_use_of_a_term_in_another_chapters_prose_is_linked(built):
    (link,) = select(built, "third", "a.term")
    assert (link.text, link["href"]) == ("Blind guessers", "glossary.html#term-blind-guesser")
    assert select(built, "first", "a.term") == []
    assert select(built, "last", "a.term") == []  # "third" is an everyday word


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("entropy", "entropies"),
        ("hypothesis", "hypotheses"),
        ("matrix", "matrices"),
        ("key", "keys"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


def test_the_map_and_its_words_leave_out_a_need_that_another_brings(built):
    assert len(select(built, "picture", ".chapter-map path")) == 2
    assert [a["data-needs"] for a in select(built, "picture", ".chapter-map a")] == ["", "1", "1 2"]
    last = "Needs 2. Third In all: chapters 1, 2"
    needs = ["Needs school algebra only", "Needs 1. Uniform guessing", last]
    assert texts(built, "words", "dl.demos dd") == needs


def test_leaving_out_arcs_changes_nothing_that_is_needed():
    graph = {"a": [], "b": ["a"], "c": ["a"], "d": ["a", "b", "c"], "e": ["a", "d"]}
    assert direct_needs(graph) == {"a": [], "b": ["a"], "c": ["a"], "d": ["b", "c"], "e": ["d"]}
    assert everything_needed(direct_needs(graph)) == everything_needed(graph)


def test_the_index_gives_each_result_its_number_title_status_and_label(built):
    labels = enumerate(("prop-guessing-cost", "prop-third", "prop-last"), start=1)
    listed = [f"Proposition {n}.1 The cost of guessing Proved {label}" for n, label in labels]
    assert texts(built, "results", "ul.results li") == listed
    assert "In all: 3 Proved." in built.html("results")


def test_a_result_lists_what_it_uses_and_what_uses_it(built):
    first = "#prop-guessing-cost Used by Proposition 2.1 Cited in chapter 3"
    assert texts(built, "first", ".neighbours") == [first]
    third = "#prop-third Uses Proposition 1.1 Cited in chapter 3"
    assert texts(built, "third", ".neighbours") == [third]


def test_a_link_names_the_script_that_holds_its_preview(built):
    link = select(built, "third", ".proof-body a[href='first.html#prop-guessing-cost']")[0]
    script = (built.out / "_previews" / f"{link['data-preview']}.js").read_text("utf-8")
    assert "Guessing among" in script and "Every token gets" not in script
    assert "<!--preview" not in built.html("first")


def test_the_demos_give_each_chapters_code_command_script_and_numbers_from_the_paper(built):
    assert texts(built, "demos", "dl.demos dd:last-child p") == [
        "Code: nonvacuous.bounds.guessing",
        "Run: make doctest PAGE=last, or last.ipynb, or chapter_last.py",
        "The paper's numbers: 15.62 (TABLE_1); 50,257 (VOCAB_SIZE)",
    ]
    for link in select(built, "demos", "dl.demos a"):
        file, _, anchor = link["href"].partition("#")
        assert not anchor or f'id="{anchor}"' in (built.out / file).read_text("utf-8")
        assert (built.out / file).exists()


def test_a_chapters_script_runs_by_itself_and_prints_what_the_page_shows(built, tmp_path):
    (link,) = select(built, "first", "a[download][href$='.py']")
    command = [sys.executable, built.out / link["href"]]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    shown = ["15.62 bits", "1.0", "2.0", "ZeroDivisionError: division by zero", "'done'"]
    assert printed.splitlines() == shown


def test_the_api_describes_a_function(built):
    (term,) = select(built, "api", "[id='nonvacuous.bounds.kb_to_bits']")
    assert re.fullmatch(r"kb_to_bits\(\w+: float\) → float", term.text)
    assert term.find_next("dd").text.strip()


def test_a_reference_leads_to_a_modules_line_or_to_a_name_by_either_path(built):
    targets = [link["href"].partition("#")[2] for link in select(built, "module", "p a.internal")]
    assert targets == ["module-nonvacuous.paper", *["nonvacuous.bounds.kb_to_bits"] * 2]
    assert all(select(built, "api", f"[id='{target}']") for target in targets)


def test_the_api_has_what_a_folder_exports_and_no_more_without_importing_it(tmp_path, monkeypatch):
    book = Book(tmp_path)
    book.write("tiny/__init__.py", 'from tiny.part import A, B, hidden\n__all__ = ["A", "B"]')
    book.write("tiny/part.py", MODULE)
    book.write("broken/__init__.py", '__all__ = ["absent"]')
    monkeypatch.syspath_prepend(tmp_path)
    pages = {name: f"# API\n\n```{{api-reference}} {name}\n```\n" for name in ("tiny", "broken")}
    built = book.build("html", **pages)
    assert texts(built, "tiny", "dl.api dt") == ["A = 1", "class B(x)", "c(d=2)", "f → int"]
    assert texts(built, "tiny", "dl.api dd")[0] == "One."
    assert texts(built, "tiny", "section li") == ["part: A part."]
    assert "broken lacks a name of its __all__: 'absent'" in built.about("broken")


@pytest.fixture(scope="module")
def tex(tmp_path_factory):
    built = Book(tmp_path_factory.mktemp("print")).build("latex", chapters={"one": Book.chapter})
    assert built.warnings == ""
    return (built.out / "tiny.tex").read_text("utf-8").replace(r"\sphinxhyphen{}", "-")


def test_print_opens_proofs_and_answers_and_leaves_out_checks(tex):
    assert "Proposition 1.1" in tex and "Every token gets" in tex and "It has two sides" in tex
    assert "99.998" in tex and r"top\PYGZus{}k" not in tex and r"bits\PYGZus{}per" in tex


def test_print_names_the_labels_and_modules_and_anchors_a_proof_at_its_heading(tex):
    assert r"\sphinxupquote{prop-guessing-cost}" in tex
    assert r"In the package: \sphinxcode{\sphinxupquote{nonvacuous.bounds.guessing}}" in tex
    assert r"\begin{leadin}{\phantomsection\label{\detokenize{one:proof-prop-guessing-cost}}" in tex
