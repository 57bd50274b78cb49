"""The search: what it finds, what it shows, and where a click lands."""

import re

import pytest

from tests.browser.harness import DISK, SETTLED, is_firefox, is_on_screen

pytestmark = pytest.mark.firefox
HOEFFDING = "docs/bounds/hoeffding.html"


@pytest.fixture(scope="module")
def searching(stay, site, browser):
    """Every query is put in each browser, and both to a server and to a disk.

    The tests at the end search in the other two pairings.
    """
    return stay("search.html", site=site if is_firefox(browser) else DISK)


def results(page, query):
    """Each result's address, title, snippet and marked words."""
    page.get_by_label("Search the book").fill(query)
    page.keyboard.press("Enter")
    page.locator("#search-status", has_text=f"“{query}”").wait_for()
    return page.locator("#search-results li").evaluate_all("""(all) => all.map((item) => ({
      address: item.querySelector("a").getAttribute("href"),
      title: item.querySelector("a").textContent,
      snippet: item.querySelector("p").textContent,
      marked: [...item.querySelectorAll("mark")].map((mark) => mark.textContent).join(" "),
    }))""")


def follow(page, link):
    link.click()
    page.wait_for_url(re.compile(r"/docs/"))
    page.evaluate(SETTLED)


def test_what_is_named_comes_first(searching):
    firsts = {
        "union bound": "docs/bounds/finite-hypothesis.html#thm-union-bound",
        "KL divergence": "docs/foundations/information.html#def-kl",
        "relative entropy": "docs/foundations/information.html#term-kl-divergence",
        "perplexity": "docs/foundations/information.html#term-perplexity",
        "hoeffding": f"{HOEFFDING}#thm-hoeffding",
        "thm-hoeffding": f"{HOEFFDING}#thm-hoeffding",
        "Theorem 10.1": f"{HOEFFDING}#thm-hoeffding",
        "Theorem 19.2": "docs/method/subsampling.html#thm-subsampling",
        "eq-hoeffding": f"{HOEFFDING}#equation-eq-hoeffding",
        "chapter 10": HOEFFDING,
        "E14": "errata/E14.html",
        "erratum 19": "errata/E19.html",
        "Eq. 1": "docs/bounds/finite-hypothesis.html#thm-finite-hypothesis",
        "equation 3": "docs/method/subsampling.html#thm-subsampling",
        "BibTeX": "docs/back/citing.html",
        "How to cite": "docs/back/citing.html",
        "--rate-weight": "docs/back/commands.html?highlight=--rate-weight#certify",
        "loss_interval": "docs/back/api.html?highlight=loss_interval#module-nonvacuous.bounds",
    }
    found = {query: results(searching, query)[0]["address"] for query in firsts}
    assert {query: re.sub(r"\?.*(?=#term-)", "", found[query]) for query in found} == firsts
    assert "paper-guide" in results(searching, "Table 1")[0]["address"]
    assert results(searching, "--base")[0]["title"] == "certify --base"
    assert "commands" not in results(searching, "risk")[0]["address"]


def test_a_misspelling_finds_what_the_right_spelling_does(searching):
    slips = {"Hoefding": "hoeffding", "Chebychev": "chebyshev", "Kolmogorow": "kolmogorov"}
    slips |= {"subsampeling": "subsampling", "quantisation": "quantization"}
    for typed, meant in slips.items():
        first = results(searching, typed)[0]
        assert f"for “{meant}”, in place of" in searching.locator("#search-status").inner_text()
        assert first == results(searching, meant)[0]


def test_a_snippet_typesets_its_formulas_and_a_theorem_keeps_its_own(searching):
    for query, part in {"thm-hoeffding": "exp", "thm-kraft": "∑", "def-kl": "∑"}.items():
        results(searching, query)
        assert part in searching.locator("#search-results p").first.text_content()
    for query in ("kl", "sublora", "bound"):
        assert not any(re.search(r"[⟦⟧\\]", it["snippet"]) for it in results(searching, query))
        assert searching.locator("#search-results mjx-math").count() > 0
        assert searching.locator("#search-results mjx-merror").count() == 0


def test_another_name_for_a_term_lands_on_a_whole_paragraph(visit):
    page = visit("search.html?q=relative+entropy")
    follow(page, page.locator("#search-results a").first)
    assert is_on_screen(page.locator("p.is-hit"))


def test_a_number_is_found_and_each_snippet_holds_it_in_readable_text(searching):
    for query, written in {"12.12": "12.12", "15.62": "15.62", "50257": "50,257"}.items():
        found = results(searching, query)
        assert len(found) > 5
        for result in found:
            assert re.search(written.replace(",", "[,_]?"), result["marked"]), result
            assert not re.search(r"\\[a-z(]|Builds on|MY EXPLANATION", result["snippet"]), result


def test_what_the_book_lacks_finds_nothing_and_stays_text(searching):
    for query in ("12.1299", "1.212", "zzzqq", "<img id=typed src=x>", '"', "..."):
        assert results(searching, query) == []
    assert searching.locator("#typed").count() == 0


def test_a_common_word_gives_more_results_on_request(searching):
    first = results(searching, "model")
    searching.get_by_role("button", name="More results").click()
    searching.locator("#search-results li").nth(len(first)).wait_for()
    assert searching.locator("#search-results a").first.get_attribute("href") == first[0]["address"]


def test_a_click_lands_on_the_hit_and_opens_its_fold_alone(visit):
    page = visit("index.html")
    page.locator(".sidebar-search").fill("confines")
    page.keyboard.press("Enter")
    follow(page, page.locator("#search-results a[href*='smoothing.html']"))
    hit = page.locator(".is-hit")
    assert "confines" in hit.inner_text() and is_on_screen(hit)
    assert page.locator("details[open]").count() == page.locator(".deeper[open]").count() == 1
    assert page.evaluate("[...CSS.highlights.get('hit')].map(String)") == ["confines"]
    assert "highlight" not in page.evaluate("location.href")


def test_a_hit_opens_no_answer_and_wraps_no_text(visit):
    page = visit("docs/foundations/information.html?highlight=days+bits#self-test")
    assert page.locator("details[open], .highlighted").count() == 0
    assert page.locator("#self-test .answer", has_text="bits on good days").count() == 1
    assert is_on_screen(page.locator(".question .is-hit"))


def test_back_returns_to_the_results_where_they_were_left(visit):
    page = visit("search.html?q=12.12", site=DISK)
    link = page.locator("#search-results a[href^='docs/']").nth(14)
    follow(page, link)
    assert "12.12" in page.locator(".is-hit").text_content() and is_on_screen(
        page.locator(".is-hit")
    )
    page.evaluate("setTimeout(() => history.back())")
    link.wait_for()
    page.evaluate(SETTLED)
    assert is_on_screen(link) and page.evaluate("scrollY") > 0
