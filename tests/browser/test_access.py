"""Phones, keyboards and paper, and the map on each."""

import re
import shutil
import subprocess
from itertools import pairwise
from urllib.parse import urljoin

import pytest

from tests.browser.harness import PHONE, SETTLED, SITE, is_on_screen, need, touch

pytestmark = pytest.mark.firefox
CHAPTER, MAP = "docs/front/how-to-read.html", "docs/front/map.html"
IS_SEEN = """() => {
  const { left, right } = document.activeElement.getBoundingClientRect();
  return 0 <= left && right <= innerWidth;
}"""


def test_on_this_page_shuts_when_a_section_is_picked(visit):
    page = visit(CHAPTER, **PHONE)
    touch(page.get_by_role("button", name="On this page"))
    touch(page.locator(".toc-tree").get_by_text("Who is speaking"))
    page.locator(".toc-drawer").wait_for(state="hidden")
    assert is_on_screen(page.locator("#who-is-speaking"))


def test_in_a_narrow_window_tab_reaches_the_menu_and_nothing_off_the_screen(visit):
    page = visit(CHAPTER, viewport={"width": 640, "height": 700})
    menu = page.get_by_role("button", name="Chapters and search")
    for _ in range(2):
        page.keyboard.press("Tab")
    assert menu.evaluate("(node) => node === document.activeElement")
    page.keyboard.press("Enter")
    assert page.locator(".sidebar-drawer :focus").count() == 1
    assert menu.get_attribute("aria-expanded") == "true"
    page.keyboard.press("Escape")
    page.locator(".sidebar-drawer").wait_for(state="hidden")
    for _ in range(6):
        page.keyboard.press("Tab")
        assert page.evaluate(IS_SEEN)
    assert page.locator("article :focus").count() == 1


def test_a_copy_button_shows_when_it_has_the_focus(visit):
    page = visit("docs/back/citing.html")
    page.keyboard.press("Tab")
    page.locator(".copybtn").first.focus()
    page.wait_for_function("getComputedStyle(document.activeElement).opacity === '1'")


def test_table_1_fits_a_phone_and_a_table_that_scrolls_keeps_the_names_of_its_rows(visit):
    page = visit("docs/results/tables.html", viewport={"width": 375, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    table = page.locator(".table-wrapper", has_text="70.76").first
    assert table.evaluate("(node) => node.scrollWidth - node.clientWidth") == 0
    page.set_viewport_size({"width": 260, "height": 700})
    page.evaluate(SETTLED)
    assert table.evaluate("(node) => ((node.scrollLeft = 999), node.scrollLeft)") > 0
    cells = table.locator("tbody tr").first.locator("td")
    frame, name, last = (node.bounding_box() for node in (table, cells.first, cells.last))
    assert frame["x"] - 1 <= name["x"] and name["x"] + name["width"] <= last["x"] + 1


@pytest.mark.emulated
def test_a_printed_page_has_its_folds_open_and_none_of_the_sites_buttons(visit, tmp_path):
    need(shutil.which("pdftotext"), "pdftotext, from poppler")
    page = visit("docs/bounds/hoeffding.html")
    page.pdf(path=tmp_path / "page.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "page.pdf", "-"], encoding="utf-8")
    assert "Proof of Theorem" in text
    assert re.findall("Skip to content|Back to top|Show Python|Citation and links", text) == []
    assert page.locator("details[open]").count() == 0


def test_the_map_fits_a_laptops_screen_and_picks_out_what_a_chapter_rests_on(visit):
    page = visit(MAP, viewport={"width": 1280, "height": 800})
    assert page.locator(".chapter-map").bounding_box()["height"] <= 800
    page.locator(".chapter-map a[href$='hoeffding.html']").hover()
    picked = " ".join(page.locator(".chapter-map a.is-needed").all_text_contents())
    assert "Markov" in picked and "Probability" in picked and "LoRA" not in picked


@pytest.mark.emulated
def test_a_tap_on_the_map_lists_all_that_a_chapter_needs_and_a_second_goes_there(visit):
    page = visit(MAP, **PHONE)
    chapter, panel = (
        page.locator(".chapter-map a[href$='hoeffding.html']"),
        page.locator(".map-panel"),
    )
    chapter.tap()
    page.evaluate(SETTLED)
    *needed, own = page.locator(".chapter-map a.is-needed .number").all_text_contents()
    assert re.findall(r"\d+", panel.inner_text()) == [own, *needed] and is_on_screen(panel)
    in_words = page.locator("dl.demos dt:has(a[href$='hoeffding.html']) + dd p").last
    assert in_words.text_content().strip() == f"In all: chapters {', '.join(needed)}"
    chapter.tap()
    page.wait_for_url("**/hoeffding.html")
    page.evaluate(SETTLED)


def test_the_map_is_one_stop_for_tab_and_the_arrow_keys_move_within_it(visit):
    page = visit(MAP)
    assert page.locator("article a[href]:not([tabindex='-1']) >> visible=true").count() < 10
    links = page.locator(".chapter-map a")
    links.first.focus()
    page.keyboard.press("ArrowDown")
    assert links.nth(1).evaluate("(link) => link === document.activeElement")
    page.keyboard.press("Tab")
    assert page.locator(".chapter-map :focus").count() == 0


def test_next_leads_from_the_front_page_along_the_short_route(visit, site):
    page = visit("index.html")
    route = page.locator(".short-route a").evaluate_all("(all) => all.map((a) => a.href)")
    assert len(route) > 5
    page.locator(".next-page").click()
    page.wait_for_url(route[0])
    page.evaluate(SETTLED)
    for address, following in pairwise(route):
        text = (SITE / address.removeprefix(site)).read_text("utf-8")
        assert urljoin(address, re.search('class="next-page" href="(.*?)"', text)[1]) == following


def test_the_logs_link_opens_a_folded_erratum(visit):
    page = visit("errata/index.html")
    entry = page.locator(".log-heading:text-is('What changes nothing') + dl dd").first
    page.goto(entry.locator("a[href*='#erratum-']").first.evaluate("(link) => link.href"))
    page.evaluate(SETTLED)
    assert is_on_screen(page.locator(":target > details[open] > .sd-card-body"))


def test_a_chapter_is_set_in_the_sites_own_typefaces(visit):
    faces = visit("docs/bounds/hoeffding.html").evaluate(
        "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => [f.family, f.style])"
    )
    loaded = {(family.strip('"'), style) for family, style in faces}
    assert {("Literata", "normal"), ("Literata", "italic"), ("Inter", "normal")} <= loaded


def test_back_to_top_keeps_clear_of_where_a_link_lands(visit):
    page = visit("docs/bounds/hoeffding.html", **PHONE)
    page.evaluate("document.documentElement.classList.add('show-back-to-top')")
    assert page.locator(".back-to-top").bounding_box()["y"] > PHONE["viewport"]["height"] * 0.8


def test_the_errata_log_leads_with_what_changes_and_keeps_each_number_whole(visit):
    page = visit("docs/results/reproducing.html", **PHONE)
    address = page.get_by_text("E14 in the log").evaluate("(link) => link.href")
    page.goto(address)
    page.evaluate(SETTLED)
    assert is_on_screen(page.locator("#log-e14"))
    assert page.locator(".log-heading").first.inner_text() == "What changes a bound"
    assert page.locator(".errata-log dd").first.inner_text().startswith("What changes: ")
    heights = page.locator(".errata-log dt > a").evaluate_all(
        "(all) => all.map((a) => a.offsetHeight)"
    )
    assert len(heights) > 20 and max(heights) < 30
