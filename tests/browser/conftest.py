"""The book in `_build` (or `$BUILD`), served on loopback and opened in the browsers on PATH.

A test runs in Chromium. Marked ``firefox``, it runs in both, unless it is marked ``emulated`` too.
"""

from collections import defaultdict
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

from tests.browser.harness import BROWSERS, DESKTOP, SITE, Tab, launch, need, serving


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker
    if marked("firefox") and "browser" in metafunc.fixturenames:
        second = [pytest.param("firefox", marks=pytest.mark.in_firefox)]
        names = ["chromium", *([] if marked("emulated") else second)]
        metafunc.parametrize("browser", names, indirect=True, scope="module")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Keep the tests of each figure together, so that its page is loaded once."""

    def place(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        return item.path, given.get("browser", "chromium"), given.get("figure_name", "")

    items.sort(key=place)


@pytest.fixture(scope="session")
def site():
    need(find_spec("playwright"), "playwright: pip install -e '.[browser]'")
    need((SITE / "index.html").exists(), "the built book: make html")
    with serving(SITE) as address:
        yield address


@pytest.fixture(scope="session")
def started(site):
    """``started(name)`` is that browser. Each starts once."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        running = {}
        yield lambda name: running.get(name) or running.setdefault(name, launch(playwright, name))
        for browser in running.values():
            browser.close()


@pytest.fixture(scope="module")
def browser(request, started):
    name = getattr(request, "param", "chromium")
    need(BROWSERS[name], f"{name.title()} on PATH")
    return started(name)


@pytest.fixture(scope="session")
def spare_tabs(started):
    """Tabs on the served book that no test holds, by browser and by whether they have touch."""
    return defaultdict(list)


class Visits:
    """Lends tabs, since a new one has to compile every script again."""

    def __init__(self, browser, site, spare_tabs):
        self.browser, self.site, self.spare_tabs, self.lent = browser, site, spare_tabs, []

    def __call__(self, path, site=None, viewport=DESKTOP, has_touch=False):
        site = site or self.site
        spares = self.spare_tabs[self.browser, has_touch] if site == self.site else []
        tab = spares.pop() if spares else Tab(self.browser, site, has_touch=has_touch)
        self.lent.append((tab, spares))
        if urlsplit(tab.page.url).path == urlsplit(site + path).path:
            tab.page.goto("about:blank")  # or an address with a # would not load the page anew
        tab.page.bring_to_front()
        tab.page.set_viewport_size(viewport)
        return tab.open(path)

    def end(self):
        faults = [fault for tab, _ in self.lent for fault in (*tab.errors, *tab.outside)]
        for tab, spares in self.lent:
            if tab.site == self.site:
                tab.forget()
                spares.append(tab)
            else:
                tab.context.close()
        assert faults == []


@pytest.fixture(scope="module")
def stay(browser, site, spare_tabs):
    """As ``visit``, for a tab that a module's tests share."""
    yield (visits := Visits(browser, site, spare_tabs))
    visits.end()


@pytest.fixture
def visit(browser, site, spare_tabs, stay):
    """``visit(path)`` opens it as a new reader. It may log no error and ask no other host."""
    yield (visits := Visits(browser, site, spare_tabs))
    for tab, _ in stay.lent:
        tab.page.bring_to_front()  # Firefox loses a key that is sent to a window at the back
    visits.end()
