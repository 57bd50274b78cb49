"""The reader's tools: folds, previews, checked numbers and citations."""

import statistics

import pytest
from pybtex.database import parse_string

from tests.browser.harness import DISK, SETTLED, is_on_screen, traverse

pytestmark = pytest.mark.firefox
CHAPTER = "docs/method/smoothing.html"
OPEN_DEEPER = "details.deeper[open]"


@pytest.fixture(scope="module")
def loaded(stay):
    return stay(CHAPTER)


@pytest.fixture
def chapter(loaded):
    """One load serves many tests, each of which finds everything folded."""
    loaded.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = false))")
    loaded.keyboard.press("Escape")
    return loaded


def pasted(page):
    """What the clipboard holds, as a reader would find out."""
    field = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
    field.press("ControlOrMeta+v")
    return field.evaluate("(node) => (node.remove(), node.value)")


def preview_of(page, selector):
    link = page.locator(f"article {selector} >> visible=true").first
    link.hover()
    link.and_(page.locator("[aria-describedby=preview]")).wait_for()
    return page.locator("#preview")


def test_an_address_inside_a_folded_block_opens_it_and_no_other(visit):
    page = visit(f"{CHAPTER}#proof-prop-smoothing-cost")
    assert is_on_screen(page.locator("#proof-prop-smoothing-cost"))
    assert page.locator(OPEN_DEEPER).count() == 1


def test_a_link_to_a_proof_opens_it_each_time(chapter):
    proof = chapter.locator("#proof-thm-smoothed-range")
    for _ in range(2):
        assert not proof.is_visible()
        chapter.locator("#thm-smoothed-range").get_by_text("Read the proof").click()
        chapter.evaluate(SETTLED)
        assert is_on_screen(proof)
        chapter.locator(f"{OPEN_DEEPER} > summary").click()


def test_one_button_opens_and_folds_every_deeper_block_and_is_remembered(chapter):
    button, blocks = chapter.locator(".fold-all"), chapter.locator("details.deeper").count()
    button.press("Enter")
    assert chapter.locator(OPEN_DEEPER).count() == blocks > 1
    assert chapter.locator("details.answer[open]").count() == 0
    traverse(chapter, "location.reload()")
    assert chapter.locator(OPEN_DEEPER).count() == blocks
    assert button.inner_text().startswith("Fold all")
    button.click()
    assert chapter.locator(OPEN_DEEPER).count() == 0


def test_one_control_shows_all_the_python_and_is_remembered_in_another_tab(visit):
    page = visit(CHAPTER)
    page.locator(".fold-all").click()
    assert page.locator("details.checks[open]").count() == 0
    page.get_by_label("Show Python").check()
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        assert (
            tab.locator("details.checks[open]").count() == tab.locator("details.checks").count() > 1
        )
        assert tab.locator("details.answer[open]").count() == 0
    other.get_by_label("Show Python").uncheck()
    assert other.locator("details.checks[open]").count() == 0


BREAKABLE = r"""async () => {
  const term = String.raw`\complexity{\sqrt{\frac{a + b + c + d}{2m}}}`;
  const block = Object.assign(document.createElement("div"), { id: "long", className: "math" });
  block.textContent = String.raw`\[R \brk \le r \brk + ${term} \brk + ${term}\]`;
  document.querySelector("article h2").parentElement.append(block);
  await MathJax.typesetPromise([block]);
}"""


def test_a_formula_breaks_only_where_it_must_and_follows_the_window(visit):
    page = visit(CHAPTER)
    page.evaluate(BREAKABLE)
    for width, broken in ((375, [False, False, True]), (1280, [False] * 3)):
        page.set_viewport_size({"width": width, "height": 900})
        page.evaluate(SETTLED)
        places = page.locator("#long mjx-math .brk")
        assert places.evaluate_all("(all) => all.map((one) => one.matches('.is-broken'))") == broken
        assert page.locator("#long .is-cut").count() == 0
    ink = page.locator("#long mjx-math .ink").first
    assert ink.evaluate("(node) => getComputedStyle(node).color") == "rgb(192, 80, 10)"


@pytest.mark.parametrize("width", [375, 1280])
def test_type_in_a_drawing_is_readable_and_no_larger_than_the_text(visit, width):
    page = visit("docs/foundations/the-question.html", viewport={"width": width, "height": 900})
    body, *sizes = page.locator("article, .drawing text >> visible=true").evaluate_all("""(all) =>
      all.filter((node) => !node.firstElementChild?.matches("tspan"))
        .map((node) => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM
          ? Math.hypot(node.getScreenCTM().a, node.getScreenCTM().b) : 1))""")
    assert min(sizes) >= 11 and statistics.median(sizes) <= body


@pytest.mark.parametrize(
    ("link", "words", "has_formula"),
    [
        ("a[href$='#thm-finite-hypothesis']", "Theorem", True),
        ("a[data-preview][href$='#equation-eq-smoothing']", "(18.", True),
        ("a.term", "Chapter", False),
    ],
)
def test_pointing_at_a_reference_shows_it_in_place(chapter, link, words, has_formula):
    chapter.evaluate("document.querySelectorAll('.deeper').forEach((fold) => (fold.open = true))")
    card = preview_of(chapter, link)
    assert words in card.inner_text() and is_on_screen(card)
    assert card.locator("mjx-container").count() == card.locator(".math").count()
    assert has_formula == (card.locator("mjx-container").count() > 0)
    chapter.keyboard.press("Escape")
    assert not card.is_visible()


def test_an_erratums_preview_goes_as_far_as_what_it_changes(visit):
    card = preview_of(visit("docs/back/citing.html"), "a[data-preview='errata/E01']")
    assert "What changes in the results" in card.inner_text() and is_on_screen(card)
    assert card.locator("mjx-container").count() == card.locator(".math").count() > 0


def test_a_preview_opens_by_keyboard_and_from_a_disk(visit):
    page = visit("docs/back/results-index.html", site=DISK)
    page.keyboard.press("Tab")
    page.locator("article a[href$='#thm-hoeffding']").focus()
    page.locator("[aria-describedby=preview]").wait_for()
    assert "Hoeffding" in page.locator("#preview").inner_text()
    assert page.locator("#preview mjx-container").count() > 0


def test_the_copy_button_fills_the_clipboard_with_code_alone(chapter):
    block = chapter.locator("#code-for-this-chapter .doctest").first
    block.hover()
    block.locator(".copybtn").click()
    copied = pasted(chapter)
    typed = [line[4:] for line in block.locator("pre").text_content().splitlines() if ">>>" in line]
    assert typed and set(typed) <= set(copied.splitlines()) and ">>>" not in copied


def test_a_result_gives_its_label_its_link_and_a_line_of_latex_to_copy(chapter, site):
    result, label = chapter.locator("#thm-smoothed-range"), "thm-smoothed-range"
    result.get_by_text("Citation and links").click()
    name = result.locator(".caption-number").inner_text().strip().replace(" ", "~")
    latex = rf"\cite[{name}, \texttt{{{label}}}]{{nonvacuous}}"
    for index, text in enumerate([label, f"{site}{CHAPTER}#{label}", latex]):
        row = result.locator(".ways-to-cite dd").nth(index)
        row.get_by_role("button").click()
        row.get_by_text("Copied").wait_for()
        assert pasted(chapter) == text


def test_the_page_on_citing_has_one_entry_for_the_paper_and_one_for_the_book(visit):
    entries = visit("docs/back/citing.html").locator(".highlight-bibtex pre").all_text_contents()
    keys = [list(parse_string(entry, "bibtex").entries) for entry in entries]
    assert keys == [["lotfi2024"], ["nonvacuous"]]


def test_a_formula_loses_its_shadow_when_the_window_widens_again(visit):
    page = visit(CHAPTER)
    page.set_viewport_size({"width": 120, "height": 900})
    page.wait_for_selector("span.math > .is-cut", state="attached")
    page.set_viewport_size({"width": 1280, "height": 900})
    page.evaluate(SETTLED)
    assert page.locator("span.math > :is(.is-cut, .is-wide)").count() == 0
