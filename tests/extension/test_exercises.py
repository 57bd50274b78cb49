"""Goals, exercises, the short route, aliases, and errata that change nothing."""

import re

import pytest
from bs4 import BeautifulSoup

from benchmarks import teaching
from nonvacuous_sphinx.pages.reading_time import MainText, duration
from tests.extension.conftest import Book, renamed
from tests.extension.test_rules import ERRATUM

ROUTE = {"short_route": ["one", "three"], "glossary_page": "glossary"}
LOG = "# Log\n\n```{errata-log}\n```\n"


def chapter(name, prose=""):
    text = renamed(Book.template, name)
    return text.replace("Uniform guessing", name.title()).replace("a die.", f"a die. {prose}")


def boxed(text, *numbers, before="## Going deeper"):
    return text.replace(before, "".join(f"```{{erratum}} {n}\n```\n\n" for n in numbers) + before)


def erratum(number, front_matter):
    return ERRATUM.replace("E01", number).replace("kind: slip", front_matter)


def texts(built, page, selector):
    found = BeautifulSoup(built.html(page), "html.parser").select(selector)
    return [" ".join(node.get_text().split()) for node in found]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("exercises"))
    book.write("errata/E01.md", erratum("E01", "kind: slip\nchanges: Nothing."))
    book.write("errata/E02.md", erratum("E02", "kind: withdrawn"))
    book.write("errata/E03.md", erratum("E03", "kind: released code\nchanges: a claim"))
    book.write("errata/E04.md", erratum("E04", "kind: changes a bound\nchanges: it rises"))
    long_fold = f"\n\n:::{{deeper}} More\n{{chapter}}`two` {'word ' * 3000}\n:::"
    chapters = {
        "one": boxed(chapter("one", "word " * 3000), "E01", "E03", "E04"),
        "two": chapter("two"),
        "three": chapter("three", f"See {{aside}}`prop-two`.{long_fold}"),
    }
    glossary, route = (f"# List\n\n```{{{name}}}\n```\n" for name in ("term-list", "short-route"))
    settings = {**ROUTE, "html_theme": "furo"}
    result = book.build(
        "html", chapters=chapters, settings=settings, glossary=glossary, route=route, log=LOG
    )
    assert result.warnings == ""
    return result


MISTAKES = [
    (":::{answer}\nGuessing among", ":::{note}\nGuessing among", "{drill} must be followed by"),
    (":::{answer}\nThere are", ":::{note}\nThere are", "{problem} must be followed by"),
    ("{problem} prove", "{problem} ponder", "one of compute, prove, code, not 'ponder'"),
    ("::::{problems}", "::::{note}", "belongs in the {problems} fold"),
    ("## Self-test", "More.\n\n## Self-test", "{remember} must be the last thing"),
    ("read next.\n:::", "read next.\n:::\n\nMore.", "{reading} must be the last thing"),
    ("## Precise", ":::{goals}\n- more\n:::\n\n## Precise", "{goals} belongs after"),
    ("## Worked", "```{erratum} E01\n```\n\n## Worked", "put it after the worked example"),
]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("faulty"))
    book.write("errata/E01.md", ERRATUM)
    chapters = {
        "two": chapter("two"),
        "three": chapter("three", "By {prf:ref}`prop-two`."),
        "draft": "# Draft\n\n{tag}`MY EXPLANATION`\n\nIt is 12.5.\n\n## Intuition\n\nUntagged.\n",
    }
    for n, (right, wrong, _) in enumerate(MISTAKES):
        chapters[f"m{n}"] = renamed(book.template.replace(right, wrong), f"m{n}")
    return book.build(chapters=chapters, settings={"short_route": ROUTE["short_route"]})


@pytest.mark.parametrize("number", range(len(MISTAKES)), ids=[m[2] for m in MISTAKES])
def test_a_planted_mistake_is_named(faulty, number):
    right, _, message = MISTAKES[number]
    assert right in Book.template
    assert message in faulty.about(f"m{number}")


def test_the_template_passes_every_rule(faulty):
    assert faulty.about("two") == ""


def test_all_that_a_new_chapter_lacks_is_said_at_once(faulty):
    warnings = faulty.about("draft")
    lacking = {"goals", "drill", "remember", "problems", "reading", "chapter-code", "drawing"}
    assert set(re.findall(r"needs a \{([\w-]+)\}", warnings)) == {*lacking, "deeper"}
    assert all(part in warnings for part in ('lacks "The problem', "three {question}", '"12.5"'))


def test_goals_give_the_time_without_folds_and_the_place_on_the_route(built):
    assert [texts(built, page, ".goals .route-line") for page in ("one", "two", "three")] == [
        ["About 25 min · Short route, step 1 of 2; next: 3. Three"],
        ["About 5 min · Side trip; the short route goes on at 3. Three"],
        ["About 5 min · Short route, step 2 of 2"],
    ]
    rows = texts(built, "route", "tbody tr")
    assert rows == ["1. One 25 min", "3. Three 5 min", "In all 30 min"]


def test_the_buttons_follow_the_route_and_a_line_offers_the_other_way(built):
    pages = ("index", "one", "two", "three")
    following = [texts(built, page, ".next-page .title") for page in pages]
    assert following == [["1. One"], ["3. Three"], ["3. Three"], []]
    assert texts(built, "three", ".prev-page[href='one.html'] .title") == ["1. One"]
    other_ways = [texts(built, page, ".route-onward") for page in pages]
    assert other_ways == [[], ["Or take a side trip: 2. Two"], [], []]


def test_the_benchmark_counts_only_prose_on_show_and_agrees_with_the_page(built):
    page = """<article><h1>Two words<a class="headerlink">x</a></h1><span class="tag">MY</span>
    <p>and <em>three</em>, <span class="math">x</span> more <code>no</code></p>
    <details><summary>Six</summary><p>no</p><div class="math">x</div></details>
    <div class="drawing">no</div><figcaption>seven</figcaption></article>"""
    assert teaching.main_text(page) == MainText(words=7, inline_formulas=1, drawings=1)
    assert teaching.main_text(built.html("one")).minutes == 25


def test_a_duration_leaves_out_an_empty_unit():
    assert [duration(minutes).split() for minutes in (60, 65)] == [
        ["1", "h"],
        ["1", "h", "5", "min"],
    ]


def test_the_sidebar_marks_side_trips(built):
    for page in ("one", "two", "errata/E01"):
        assert texts(built, page, "[data-side-trip]") == ["2. Two"]


def test_the_short_route_needs_no_side_trip_and_names_only_chapters(faulty):
    assert "prop-two is on a side trip" in faulty.about("three")
    assert "short_route names 'one', which is no chapter" in faulty.warnings


def test_the_glossary_lists_an_alias_under_its_own_letter_and_with_its_term(built):
    assert texts(built, "glossary", "dl.terms dt")[-1] == "uniform model"
    meanings = texts(built, "glossary", "dl.terms dd")
    assert meanings[0].endswith("same probability. Also called: uniform model. Chapter 1")
    assert meanings[-1] == "See one guesser, three guesser, two guesser."


def test_an_erratum_that_changes_nothing_or_only_the_code_is_one_folded_line(built):
    (line,) = texts(built, "one", "#erratum-e01 > details:only-child > summary")
    assert line == "Paper erratum E01: A sign (changes nothing)"
    (line,) = texts(built, "one", "#erratum-e03 > details:only-child > summary")
    assert line == "Paper erratum E03: A sign (in the released code)"
    assert texts(built, "one", ".harmless > details > summary") == [
        "Paper erratum E01: A sign (changes nothing)"
    ]
    assert texts(built, "one", "#erratum-e04 > .admonition-title") == ["Paper erratum E04: A sign"]


def test_the_log_leads_with_what_changes_and_the_boxes_lead_to_it(built):
    assert texts(built, "log", "dl.errata-log dt a") == ["E04", "E03", "E01", "E02"]
    assert texts(built, "log", "#log-e04 + dd p")[0] == "What changes: it rises."
    assert texts(built, "one", "a[href='log.html#log-e04']") == ["E04 in the log"]
    assert "Still" in (built.out / "_previews/errata/E04.js").read_text("utf-8")


def test_print_measures_formulas_and_shortens_minor_errata(book):
    book.write("errata/E01.md", erratum("E01", "kind: slip\nchanges: nothing"))
    text = boxed(book.template, "E01").replace("## Intuition", "(hunch)=\n## Intuition")
    built = book.build("latex", chapters={"one": text})
    assert built.warnings == ""
    tex = (built.out / "tiny.tex").read_text("utf-8")
    assert tex.count(r"\label{\detokenize{one:hunch}}") == 1
    assert r"\begin{tagline}" not in tex
    assert re.search(r"\\fitformula\{.* \\brk = .*\}\{.* \\\\ &\\quad +=", tex)
    assert r"\begin{erratumline}" in tex and tex.count("Less.") == 1
