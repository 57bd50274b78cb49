"""The book in `_build` (or `$BUILD`), served on loopback and opened in the browsers on PATH.

A test runs in Chromium. Marked ``firefox``, it runs in both, unless it is marked ``emulated`` too.
"""

from collections import defaultdict
from importlib.util import find_spec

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
    """Cleared tabs on the served book, by browser and by whether they have touch."""
    return defaultdict(list)


def _tabs(browser, served, spare_tabs):
    tabs = []

    def opened(path, site=served, viewport=DESKTOP, has_touch=False):
        spares = spare_tabs[browser, has_touch] if site == served else []
        tab = spares.pop() if spares else Tab(browser, site, has_touch=has_touch)
        tabs.append((tab, spares))
        tab.page.bring_to_front()  # or Firefox loses the first key
        tab.page.set_viewport_size(viewport)
        return tab.open(path)

    yield opened
    faults = [fault for tab, _ in tabs for fault in (*tab.errors, *tab.outside)]
    for tab, spares in tabs:
        if tab.site == served:
            tab.clear()
            spares.append(tab)
        else:
            tab.context.close()
    assert faults == []


@pytest.fixture
def visit(browser, site, spare_tabs):
    """``visit(path)`` opens a clear tab, which may log no error and ask no other host."""
    yield from _tabs(browser, site, spare_tabs)


@pytest.fixture(scope="module")
def stay(browser, site, spare_tabs):
    """As ``visit``, for a tab that a module's tests share."""
    yield from _tabs(browser, site, spare_tabs)
