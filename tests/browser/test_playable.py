"""The figures that move: their values against the package's, and every way of working them."""

import math
import re
from collections import Counter
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from scipy.stats import binom

from nonvacuous import paper, records
from nonvacuous.audit import figure1
from nonvacuous.bounds import concentration, prior, smoothing
from nonvacuous.bounds.subsampling import subsampled_bound
from nonvacuous.compression import arithmetic_coding
from nonvacuous.foundations import information
from nonvacuous.toys import bettors, forecaster, portrait, word_draws
from tests.browser.harness import PHONE, SETTLED, SITE, Tab, touch, traverse

pytestmark = pytest.mark.firefox
PAGES = {
    "exam": "index.html",
    "lucky_card": "docs/foundations/the-question.html",
    "card_bound": "docs/foundations/the-question.html",
    "guess": "docs/models/language-models.html",
    "reader": "docs/models/language-models.html",
    "bound": "docs/results/reproducing.html",
    "tails": "docs/bounds/hoeffding.html",
    "luckiest": "docs/bounds/finite-hypothesis.html",
    "smoothing": "docs/method/smoothing.html",
    "coder": "docs/compression/arithmetic-coding.html",
    "forecasts": "docs/models/language-models.html",
    "factors": "docs/foundations/linear-algebra.html",
    "kraft": "docs/compression/codes.html",
    "levels": "docs/compression/quantization.html",
    "bets": "docs/beyond/tighter-bounds.html",
    "feeds": "docs/beyond/one-pass.html",
}
UNFOLD_FIGURES = """document.querySelectorAll("details:has([data-play])")
  .forEach((fold) => (fold.open = true))"""
HAS_NAN = """(figure) => figure.innerHTML.replace(/"data:[^"]*"/g, "").includes("NaN")"""
COLLISIONS = """(figure) => {
  const labels = [...figure.querySelectorAll("svg text")].filter((one) => one.textContent.trim());
  const frame = figure.getBoundingClientRect();
  const boxes = labels.map((label) => {  // of the letters: Firefox would add their pale outline
    const [{ x, y, width, height }, { e, f }] = [label.getBBox(), label.getScreenCTM()];
    return new DOMRect(x + e, y + f, width, height);
  });
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 6;
  const isBad = (box) => box.left < frame.left || box.right > frame.right
    || boxes.some((other) => other !== box && overlap(box, other));
  return labels.filter((_, index) => isBad(boxes[index])).map((label) => label.textContent);
}"""


@pytest.fixture(scope="module")
def find_figure(stay, site):
    """``find_figure(name)`` is that figure on a phone, in a tab that stays on its page."""
    page = stay("index.html", **PHONE)

    def find(name):
        if not page.url.startswith(site + PAGES[name]):
            page.goto(site + PAGES[name])
            page.evaluate(UNFOLD_FIGURES)
            page.evaluate(SETTLED)
        return page.locator(f"[data-figure={name}]")

    return find


def state(figure):
    """Each slider's value and each number of the readout, by name."""
    pairs = figure.locator("[data-value]").evaluate_all(
        "(nodes) => nodes.map((node) => [node.name ?? node.dataset.quantity, node.dataset.value])"
    )
    return {name: text if name == "codeword" else float(text) for name, text in pairs}


def expected_bound(now):
    bound = subsampled_bound(
        now["risk"],
        complexity_nats=prior.complexity_nats(prior.kb_to_bits(now["size"])),
        documents=int(now["m"]),
        subsample=int(now["n"]),
        delta=now["delta"],
        interval=smoothing.loss_interval(now["alpha"], paper.VOCAB_SIZE),
    )
    return {
        "complexity": bound.complexity_term,
        "subsample": bound.subsample_term,
        "total": bound.total,
        "guess": math.log2(paper.VOCAB_SIZE),
    }


def expected_tails(now):
    gap, flips = now["gap"], int(now["flips"])
    chance = binom.cdf(math.floor(round(flips * (0.5 - gap), 6)), flips, 0.5)
    assert now["seen"] == pytest.approx(chance, abs=concentration.hoeffding_gap(2000, 1e-6))
    return {
        "exact": chance,
        "markov": concentration.markov_tail(0.5, 0.5 + gap),
        "chebyshev": concentration.chebyshev_tail(0.25, gap, flips),
        "hoeffding": concentration.hoeffding_tail(gap, flips),
    }


def expected_luckiest(now):
    m, tried = int(now["m"]), now["hypotheses"]
    mistakes = round(now["best"] * m)
    assert tried * binom.cdf(mistakes, m, 0.5) > 1e-4, "too lucky for fair coins"
    assert binom.sf(mistakes - 1, m, 0.5) ** tried > 1e-4, "not the best of so many"
    return {
        name: now["best"] + concentration.hoeffding_gap(m, paper.DELTA, 1, nats)
        for name, nats in (("alone", 0), ("union", math.log(tried)))
    }


def expected_smoothing(now):
    bound = forecaster.bound(now["alpha"])
    width = smoothing.loss_interval(now["alpha"], paper.VOCAB_SIZE).width
    terms = {"risk": bound.risk, "complexity": bound.complexity_term, "total": bound.total}
    return {**terms, "width": width}


def expected_forecasts(now):
    read = records.load("gpt2_sentences")["sentences"]
    p = [*read["cat"]["probabilities"], *read["austen"]["probabilities"]][int(now["token"]) - 1]
    return {"p": p, "surprise": information.surprise_bits(p)}


def expected_factors(now):
    b, a = portrait.factors(int(now["rank"]))
    exact_miss = np.abs(b @ a - portrait.pixels()).mean()
    assert now["miss"] == pytest.approx(exact_miss, abs=1e-4)  # the page has three decimals
    return {"count": b.size + a.size}


def expected_levels(now):
    gpt2, bits = records.load("gpt2_quantized"), math.log2(now["count"])
    loss = gpt2["sweep"][f"{now['count']:.0f}"]["bits_per_token"]
    return {"bits": bits, "loss": loss, "megabytes": gpt2["rounded_weights"] * bits / 8e6}


def expected_bets(now):
    ends = bettors.wealth(now["claim"])[:, -1]
    return {"refuters": (ends >= 1 / paper.DELTA).sum(), "richest": ends.max()}


def expected_feeds(now, feed="fresh"):
    run, start = word_draws.run(feed), int(now["start"])
    return {"bound": run.bound(start), "risk": run.risk(start)}


EXPECTED = {
    "bound": expected_bound,
    "tails": expected_tails,
    "luckiest": expected_luckiest,
    "smoothing": expected_smoothing,
    "forecasts": expected_forecasts,
    "factors": expected_factors,
    "levels": expected_levels,
    "bets": expected_bets,
    "feeds": expected_feeds,
}


def checked_state(figure, name):
    now = state(figure)
    expected = EXPECTED[name](now)
    assert {key: now[key] for key in expected} == pytest.approx(expected, rel=1e-9, abs=0)
    assert figure.evaluate(f"(it) => [({HAS_NAN})(it), ({COLLISIONS})(it)]") == [False, []], now
    return now


@pytest.mark.parametrize("figure_name", EXPECTED)
def test_each_slider_moves_by_keyboard_and_the_values_are_the_packages(find_figure, figure_name):
    figure = find_figure(figure_name)
    seen = [checked_state(figure, figure_name)]
    for slider in figure.locator("input[type=range]").all():
        for key in ("Home", "End", "ArrowLeft"):
            slider.press(key)
            seen.append(checked_state(figure, figure_name))
            assert key == "Home" or seen[-1] != seen[-2]
    assert len(seen) > 1


@pytest.mark.emulated
@pytest.mark.parametrize("figure_name", EXPECTED)
def test_a_slider_moves_by_touch(find_figure, figure_name):
    figure = find_figure(figure_name)
    slider = figure.locator("input[type=range]").first
    slider.press("End")
    before = state(figure)
    slider.tap()
    assert checked_state(figure, figure_name) != before


@pytest.mark.emulated
@pytest.mark.parametrize("figure_name", PAGES)
def test_it_opens_with_a_question_and_stands_still_in_print(find_figure, figure_name):
    figure = find_figure(figure_name)
    page = figure.page
    assert figure.locator("> :first-child").inner_text().endswith("?")
    assert figure.locator("svg rect, svg polyline, svg circle, .play-bar").count() > 0
    page.emulate_media(media="print")
    shown = figure.is_visible(), figure.locator("+ .drawing svg").is_visible()
    page.emulate_media(media="screen")
    assert shown == (False, True)


@pytest.mark.emulated
def test_without_javascript_each_is_a_still_picture(browser, site):
    tab = Tab(browser, site, java_script_enabled=False)
    for name, path in PAGES.items():
        tab.page.goto(site + path)
        for fold in tab.page.locator(f"details:has([data-play={name}]) > summary").all():
            fold.click()
        assert tab.page.locator(f"[data-play={name}] + .drawing svg").is_visible()
        assert tab.page.locator(".playable").count() == 0
    tab.context.close()


def test_every_figure_that_moves_is_tested_here(site):
    pages = (file.read_text("utf-8") for file in [SITE / "index.html", *SITE.glob("docs/*/*.html")])
    assert {name for page in pages for name in re.findall(r'data-play="(\w+)"', page)} == set(PAGES)


def test_the_bound_starts_at_the_papers_values_and_keeps_its_settings_in_the_address(visit, site):
    page = visit(PAGES["bound"])
    figure = page.locator(".playable")
    start = state(figure)
    assert start["total"] == pytest.approx(figure1.headline().total, rel=1e-12)
    assert figure.locator(".play-readout").inner_text().startswith("Non-vacuous")
    figure.locator("[name=size]").press("End")
    moved = state(figure)
    assert parse_qs(urlsplit(page.evaluate("location.href")).query) == {"size": ["1000000"]}
    traverse(page, "location.reload()")
    assert state(figure) == moved
    assert figure.locator(".play-readout").inner_text().startswith("Vacuous")
    caption = page.locator("figure:has(.playable) figcaption")
    assert "Before you changed it" in caption.inner_text()
    figure.get_by_role("button").press("Enter")
    assert state(figure) == start and page.evaluate("location.search") == ""
    assert "Before you changed it" not in caption.inner_text()
    page.goto(f"{site}{PAGES['bound']}?size=-1&m=1234.5&n=1e99&alpha=<b>&delta=&risk=9.87")
    page.evaluate(SETTLED)
    now = checked_state(figure, "bound")
    assert all(now[name] == start[name] for name in ("size", "m", "n", "alpha", "delta"))
    assert now["risk"] == 9.87
    assert figure.locator(".play-notice").inner_text().count("was left out") == 5


def test_the_size_stops_on_both_sides_of_where_the_bound_turns_vacuous(visit):
    figure = visit(f"{PAGES['bound']}?size=200").locator(".playable")
    for verdict, stop in (("Non-vacuous", math.floor), ("Vacuous", math.ceil)):
        figure.locator("[name=size]").press("ArrowRight")
        now = checked_state(figure, "bound")
        assert now["size"] == stop(now["turn"])
        assert figure.locator(".play-readout").inner_text().startswith(verdict)
        shown = (figure.locator(f"[data-quantity={n}]").inner_text() for n in ("total", "guess"))
        assert len(set(shown)) == 2


def test_a_caption_that_holds_at_every_setting_is_left_alone(find_figure):
    figure = find_figure("forecasts")
    figure.locator("input").press("Home")
    assert "Before you changed it" not in figure.locator("..").inner_text()


def test_a_tap_on_a_token_shows_its_forecast(find_figure):
    figure = find_figure("forecasts")
    touch(figure.locator(".play-tokens button").nth(2))
    assert checked_state(figure, "forecasts")["token"] == 3


def test_the_terms_as_shown_add_up_to_the_total_as_shown_or_say_about(find_figure):
    figure = find_figure("smoothing")
    figure.locator("input").press("Home")
    for _ in range(8):
        figure.locator("input").press("PageUp")
        risk, term, total, _ = map(Decimal, figure.locator("[data-quantity]").all_inner_texts())
        assert (risk + term == total) == ("≈" not in figure.inner_text())
        assert abs(risk + term - total) <= Decimal("0.01") and total.as_tuple().exponent >= -4


def test_the_tree_keeps_a_prefix_code_and_spends_the_packages_budget(find_figure):
    figure = find_figure("kraft")
    touch(figure.get_by_role("button", name="Clear them all"))
    for word, code in (
        ("01", "01"),
        ("0000", "0000 01"),
        ("1", "0000 01 1"),
        ("0", "0 1"),
        ("110", "0 110"),
        ("0", "110"),
    ):
        touch(figure.get_by_role("button", name=word, exact=True))
        words = code.split()
        assert sorted(figure.locator("[aria-pressed=true]").all_text_contents()) == words
        assert state(figure) == {"count": len(words), "spent": prior.kraft_sum(map(len, words))}
        assert figure.evaluate(COLLISIONS) == []
    figure.get_by_role("button", name="0", exact=True).press("ArrowDown")
    for key in ("ArrowRight", "Enter"):
        figure.page.keyboard.press(key)
    assert figure.locator("[aria-pressed=true]").all_text_contents() == ["10", "110"]


@pytest.mark.parametrize("message", ["BANANA", "a", "abab", "né 🙂 ﬁn", "the cat sat " * 5])
def test_the_coder_gives_the_packages_codeword_at_each_step(find_figure, message):
    figure, weights = find_figure("coder"), dict(sorted(Counter(message).items()))
    figure.get_by_label("Your message").fill(message)
    assert state(figure)["codeword"] == arithmetic_coding.encode(message, weights)
    touch(figure.get_by_role("button", name="Start"))
    for step, span in enumerate(arithmetic_coding.intervals(message, weights)[1:4], start=1):
        figure.get_by_role("button", name="Next symbol").press("Enter")
        now = state(figure)
        assert now["codeword"] == arithmetic_coding.codeword(span)
        assert now["surprise"] == pytest.approx(-math.log2(span.width))
        assert figure.locator("mark").text_content() == message[:step]


@pytest.mark.parametrize("message", ["<b id=typed>x</b> &amp; \\(x\\)", ""])
def test_typed_text_stays_text(find_figure, message):
    figure = find_figure("coder")
    figure.get_by_label("Your message").fill(message)
    assert figure.locator(".play-message").text_content() == message
    assert figure.locator("#typed, mjx-container").count() == 0


def test_a_long_paste_stays_out_of_the_address_and_survives_a_reload(visit):
    page, message = visit(PAGES["coder"]), "é" * 20_000
    page.get_by_label("Your message").fill(message)
    assert page.evaluate("location.search") == ""
    traverse(page, "location.reload()")
    assert page.get_by_label("Your message").input_value() == message


def test_the_coder_keeps_a_character_whole_says_what_it_cuts_and_holds_its_buttons_still(
    find_figure,
):
    figure = find_figure("coder")
    field, readout = figure.get_by_label("Your message"), figure.locator(".play-readout")
    field.fill("❤️🇫🇷e\N{COMBINING ACUTE ACCENT}")
    assert re.search(r"After 3 of 3 symbols.* The codeword has \d+ bits", readout.inner_text())
    field.fill("ab" * 35)
    assert "Only the first 60 of your 70 symbols" in figure.inner_text()
    touch(figure.get_by_role("button", name="Start"))
    button, places = figure.get_by_role("button", name="Next symbol"), set()
    for _ in range(10):
        button.press("Enter")
        places.add(button.evaluate("(node) => node.getBoundingClientRect().top"))
    assert len(places) == 1
    assert figure.locator(".play-rows text.muted").count() == 2 * 11  # no row is dropped


def test_each_feed_is_chosen_by_keyboard_and_only_the_fresh_one_keeps_its_promise(visit):
    figure = visit(PAGES["feeds"], **PHONE).locator(".playable")
    for feed in word_draws.FEEDS:
        now = state(figure)
        assert now == pytest.approx({"start": word_draws.WINDOW_START} | expected_feeds(now, feed))
        verdict = "The bound holds" if feed == "fresh" else "Impossible"
        assert figure.locator(".play-readout").inner_text().startswith(verdict)
        assert figure.evaluate(COLLISIONS) == []
        figure.locator("[type=radio]:checked").press("ArrowRight")
