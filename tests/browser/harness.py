"""Where the built book is, how it is served, and how the browsers are started."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = ROOT / os.environ.get("BUILD", "_build")
SITE, PDF = BUILD / "html", BUILD / "latex" / "nonvacuous.pdf"
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SOURCES = [ROOT / "index.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("errata/*.md"))]
PAGES = [source.relative_to(ROOT).with_suffix(".html").as_posix() for source in SOURCES]

# The shell is the same engine without a browser's windows, and takes a third less time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, CHROMIUMS)), None)
FIREFOX = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
BROWSERS = {"chromium": CHROMIUM, "firefox": FIREFOX}
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # so no request can get out
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # likewise
    # Back then loads the page anew, which is the harder case, as in Playwright's Chromium.
    "browser.sessionhistory.max_total_viewers": 0,
    # Painting without a graphics card is slow: no animations, half-loaded pages or favicons.
    "ui.prefersReducedMotion": 1,
    "nglayout.initialpaint.delay": 2000,
    "nglayout.initialpaint.delay_in_oopif": 2000,
    "browser.chrome.site_icons": False,
    "browser.cache.disk.enable": False,
    "places.history.enabled": False,
}
DISK = f"{SITE.as_uri()}/"
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"viewport": {"width": 320, "height": 700}, "has_touch": True}
TIMEOUT_MS = 120_000
SETTLED = """async () => {
  await Layout.complete;
  await document.fonts.ready;
  await Layout.nextFrames();
  await Layout.nextFrames();
}"""


def need(is_there, what):
    """Skip for want of a tool. Under NO_SKIPS=1, as in CI, fail instead."""
    if not is_there:
        (pytest.fail if os.environ.get("NO_SKIPS") == "1" else pytest.skip)(f"needs {what}")


class Handler(SimpleHTTPRequestHandler):
    """Serves a folder quietly, with axe-core added."""

    def translate_path(self, path):
        return str(AXE) if path == "/axe.js" else super().translate_path(path)

    def end_headers(self):
        # Compiled scripts are kept. A kept font would count in the weight of pages that lack it.
        self.send_header("Cache-Control", "no-store" if ".woff" in self.path else "max-age=3600")
        super().end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def serving(folder):
    """The address at which a folder is served, on this machine only."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def launch(playwright, name):
    """The system's own browser. Playwright drives a stock Firefox through WebDriver BiDi."""
    if name == "chromium":
        return playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=FIREFOX_PREFERENCES
    )


def is_firefox(browser):
    return browser.browser_type.name == "firefox"


def is_on_screen(locator):
    return locator.evaluate("""(node) => {
      const { top } = node.getBoundingClientRect();
      return node.checkVisibility() && -1 <= top && top < innerHeight;
    }""")


def touch(locator):
    """A tap. In Firefox, where Playwright's taps do nothing, a click."""
    locator.click() if is_firefox(locator.page.context.browser) else locator.tap()


def traverse(page, script):
    """Run a script that leaves this entry of the history, and wait for the next to settle."""
    page.evaluate(f"""() => {{
      window.isLeaving = true;
      window.onpopstate = window.onpageshow = () => (isLeaving = false);
      setTimeout(() => {script});
    }}""")
    page.wait_for_function("!window.isLeaving && document.readyState === 'complete'")
    page.evaluate(SETTLED)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright, "chromium")


class Tab:
    """A window on the book, with a note of each error and each request."""

    def __init__(self, browser, site, **options):
        self.site, self.errors, self.requests = site, [], []
        self.context = browser.new_context(
            **{"viewport": DESKTOP, "reduced_motion": "reduce", **options}
        )
        self.context.set_default_timeout(TIMEOUT_MS)
        if not is_firefox(browser):  # the shell lacks a browser's default
            self.context.grant_permissions(["clipboard-write"])
        self.page = self.context.new_page()
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)

    @property
    def outside(self):
        own = (self.site, "data:")
        return [address for address in self.requests if not address.startswith(own)]

    def open(self, path):
        self.page.goto(self.site + path)
        self.settle()
        return self.page

    def forget(self):
        """Leave no trace of the last reader for the next page that is opened."""
        for other in self.context.pages[1:]:
            other.close()
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.mouse.move(0, 0)
        self.errors, self.requests = [], []

    def settle(self):
        self.page.evaluate(SETTLED)

    def _note(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(f"{message.text} ({message.location['url']})")
