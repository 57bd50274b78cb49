"""Load a page once, and find every kind of fault in it."""

import html
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from benchmarks.book import HEAVIEST_PAGE_KB, compressed_kb
from tests.browser.harness import AXE, DESKTOP, SITE

PROBES = Path(__file__).with_name("probes.js")
PHONE_WIDTHS = (375, 320)
SMALLEST_TYPE_PIXELS = 11  # on the wider phone
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@cache
def anchors(file):
    return set(map(html.unescape, re.findall(r'\sid="([^"]*)"', file.read_text("utf-8"))))


@cache
def previews(page):
    file = SITE / "_previews" / f"{page}.js"
    script = file.read_text("utf-8") if file.exists() else "([null, {}])"
    return json.loads(script[script.index("(") + 1 : script.rindex(")")])[1]


def file_at(address):
    return SITE / unquote(urlsplit(address).path).lstrip("/")


def is_broken(address):
    file, anchor = file_at(address), unquote(urlsplit(address).fragment)
    return not file.is_file() or (anchor != "" and anchor not in anchors(file))


def survey(tab, path):
    """The page's faults by kind."""
    tab.page.goto("about:blank")  # or the last page's late requests would count as this one's
    tab.errors, tab.requests = [], []
    tab.page.set_viewport_size(DESKTOP)
    page = tab.open(path)
    files = {file_at(address) for address in tab.requests if address.startswith(tab.site)}
    weight_kb = compressed_kb(file for file in files if file.is_file())
    page.evaluate(f"() => {{ {PROBES.read_text('utf-8')} }}")

    def probe(name, *arguments):
        return page.evaluate(f"(given) => Probes.{name}(...given)", list(arguments))

    probe("unfold")
    links = [address for address in probe("links") if address.startswith(tab.site)]
    faults = {
        "weight": [f"{weight_kb:.0f} KB"] * (weight_kb >= HEAVIEST_PAGE_KB),
        "broken link": list(filter(is_broken, links)),
        "empty preview": [link for link in probe("previews") if link[1] not in previews(link[0])],
        "formula": probe("badFormulas"),
        "raw markup": probe("rawMarkup"),
        "repeated id": probe("repeatedIds"),
        "copy button": probe("wrongCopies"),
        "sideways": [],
        "equation number": probe("overprinted"),
    }
    for width in PHONE_WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        tab.settle()
        faults["sideways"] += probe("sideways")
        faults["equation number"] += probe("overprinted")
        if width == max(PHONE_WIDTHS):
            faults["small type"] = probe("smallType", SMALLEST_TYPE_PIXELS)
    if AXE.exists():
        probe("thin")
        page.add_script_tag(url="/axe.js")
        faults["axe light"] = probe("barriers")  # on a phone, where the most needs scrolling
        page.emulate_media(color_scheme="dark")
        tab.settle()
        faults["axe dark"] = probe("barriers", COLOUR_RULES)
        page.emulate_media(color_scheme="light")
    faults |= {"console": tab.errors, "outside request": tab.outside}
    return {kind: found for kind, found in faults.items() if found}
