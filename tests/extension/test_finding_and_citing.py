"""What the search is given to index, and what another project, a paper or a chat can cite."""

import gzip

import pytest
from bs4 import BeautifulSoup
from pybtex.database import parse_string
from sphinx.cmd.build import build_main

from nonvacuous_sphinx.web.plain_formulas import plain
from tests.extension.conftest import BACK, CONF, Book

HOME = "https://book.example/en/latest/"
ERRATUM = """---
where: §1
kind: withdrawn
---
# E01: A slip
""" + "".join(
    f"\n## {part}\n\n{{tag}}`MY ANALYSIS` Words.\n"
    for part in ("What it says", "Corrected reading", "What changes in the results", "Why")
)
FORMULA = "# Formula\n\n{tag}`MY EXPLANATION` A <b> & $x^2$ is:\n\n$$\ny = x\n$$ (eq-same)\n"
HOSTED = f"""
extensions += ["nonvacuous_sphinx.web.search"]
html_baseurl = "{HOME}"
copyright = "2026, Us"
numfig = True
share_picture = "card.png"
"""
CITATION = (BACK.parents[1] / "CITATION.cff").read_text("utf-8")
CITING = "# Citing\n\n```{book-citation}\n```\n"


@pytest.mark.parametrize(
    ("formula", "line"),
    [
        (r"\frac{\ln 2}{m^2}", "(ln 2)/m²"),
        (r"\hat R \brk \le \loss{R} + \sqrt{\tfrac12}", "R̂ ≤ R + √(1/2)"),
        (r"\log_2 50{,}257={\class{checked to-check-1}{15.62}}", "log₂ 50,257 = 15.62"),
        (r"\Pr\bigl[\bar Z \le \mu - t\bigr]", "Pr [Z̄ ≤ μ - t]"),
        (r"p_\theta^{a+b} \text{ if } x_{10}", "p_θ^(a+b) if x₁₀"),
        (r"\frac{", "()/()"),
    ],
)
def test_a_formula_is_spelled_without_tex(formula, line):
    assert plain(formula) == line


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("hosted"))
    book.write("conf.py", CONF + HOSTED)
    book.write("CITATION.cff", CITATION)
    book.write("errata/E01.md", ERRATUM)
    book.write("card.png", "a picture")
    chapters = {"first": Book.chapter.replace(":::{answer}\n", ":::{answer}\nSpoiler.\n", 1)}
    built = book.build("html", chapters=chapters, formula=FORMULA, cite=CITING)
    assert built.warnings == ""
    return built


def soup(built, page):
    return BeautifulSoup(built.html(page), "html.parser")


def test_the_index_holds_the_prose_and_no_answer_and_building_again_loses_nothing(hosted):
    def indexed():
        files = sorted(hosted.out.glob("_search/fragment/*"))
        return "".join(gzip.decompress(file.read_bytes()).decode() for file in files)

    out = hosted.out
    first, inventory = indexed(), (out / "objects.inv").read_bytes()
    assert "rolls a die" in first and "first.html#prop-guessing-cost" in first
    assert "Spoiler" in hosted.html("first")
    assert "Spoiler" not in first and "MY EXPLANATION" not in first
    assert build_main(["-qW", "-d", str(out / ".doctrees"), str(out.parents[1]), str(out)]) == 0
    assert indexed() == first
    assert (out / "objects.inv").read_bytes() == inventory


def test_a_result_offers_its_label_its_link_and_a_line_of_latex(hosted):
    assert [code.text for code in soup(hosted, "first").select(".ways-to-cite code")] == [
        "prop-guessing-cost",
        f"{HOME}first.html#prop-guessing-cost",
        r"\cite[Proposition~1.1, \texttt{prop-guessing-cost}]{tiny}",
    ]


def test_the_books_bibtex_parses_and_has_an_address_only_if_the_book_has(hosted, book):
    book.write("CITATION.cff", CITATION)
    unhosted = book.build("html", settings={"copyright": "2026, Us"}, cite=CITING)
    assert unhosted.warnings == ""
    for built, address in ((hosted, HOME), (unhosted, None)):
        entry = parse_string(soup(built, "cite").pre.text, "bibtex").entries["tiny"]
        assert (entry.fields.get("url"), entry.fields["year"]) == (address, "2026")
        assert "from first principles" in entry.fields["title"]
        assert len(entry.persons["author"]) == 1
        canonical = soup(built, "cite").find("link", rel="canonical")
        assert (canonical and canonical["href"]) == (address and f"{address}cite.html")


def test_a_shared_link_has_a_title_a_description_and_a_picture(hosted):
    tags = {
        tag["property"]: tag["content"] for tag in soup(hosted, "formula")("meta", property=True)
    }
    assert (tags["og:title"], tags["og:url"]) == ("Formula", f"{HOME}formula.html")
    assert tags["og:description"].endswith("& x² is:")
    assert (hosted.out / tags["og:image"].removeprefix(HOME)).read_text("utf-8") == "a picture"


def test_another_project_can_refer_to_results_equations_errata_and_terms(hosted, tmp_path):
    targets = {
        "{external+book:ref}`prop-guessing-cost`": "first.html#prop-guessing-cost",
        "{external+book:ref}`eq-same`": "formula.html#equation-eq-same",
        "{external+book:ref}`E01`": "errata/E01.html",
        "{external+book:term}`blind guesser`": "first.html#term-blind-guesser",
    }
    other = Book(tmp_path)
    mapping = {"book": (HOME, str(hosted.out / "objects.inv"))}
    settings = CONF.replace('"nonvacuous_sphinx"', '"nonvacuous_sphinx", "sphinx.ext.intersphinx"')
    other.write("conf.py", f"{settings}\nintersphinx_mapping = {mapping}")
    built = other.build("html", page=f"# Page\n\n{{tag}}`MY EXPLANATION` {' '.join(targets)}\n")
    assert built.warnings == ""
    links = [link["href"] for link in soup(built, "page").select("p a.external")]
    assert links == [HOME + address for address in targets.values()]
