"""What must hold on every page. Each is loaded once; `-k NAME` loads only that one."""

import base64
import queue
import random
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from tests.browser.harness import AXE, CHROMIUM, PAGES, SITE, Tab, chromium, need, serving
from tests.browser.survey import survey

BROWSERS = 2
every_page = pytest.mark.parametrize("path", [*PAGES, "search.html"])


@pytest.fixture(scope="module")
def surveys(request, site):
    """A future for each chosen page. Playwright wants a thread for each browser."""
    need(CHROMIUM, "Chromium on PATH")
    chosen = [item for item in request.session.items if "surveys" in item.fixturenames]
    results, waiting = {item.callspec.params["path"]: Future() for item in chosen}, queue.Queue()
    for path in [*results, *[None] * BROWSERS]:
        waiting.put(path)

    def work():
        with chromium() as browser:
            tab = Tab(browser, site)  # one for all pages, so that scripts are compiled once
            for path in iter(waiting.get, None):
                if results[path].set_running_or_notify_cancel():
                    try:
                        results[path].set_result(survey(tab, path))
                    except Exception as error:
                        results[path].set_exception(error)

    def give_up(worker):
        for result in results.values():
            if worker.exception() and not result.done():
                result.set_exception(worker.exception())

    with ThreadPoolExecutor(BROWSERS) as pool:
        for _ in range(BROWSERS):
            pool.submit(work).add_done_callback(give_up)
        yield results
        for result in results.values():
            result.cancel()


@every_page
def test_the_page_has_no_fault(surveys, path):
    faults = surveys[path].result()
    listed = [(kind, one) for kind in faults if "axe" not in kind for one in faults[kind]]
    assert not listed, "\n".join(f"{kind}: {one}" for kind, one in listed)


@every_page
def test_axe_finds_nothing_serious_in_light_or_dark(surveys, path):
    need(AXE.exists(), "axe-core: make node_modules/axe-core")
    faults = surveys[path].result()
    listed = [f"{kind}: {one}" for kind in faults if "axe" in kind for one in faults[kind]]
    assert not listed, "\n".join(listed)


PLANTED = r"""
<script>console.error("planted")</script> <img alt="" src="{elsewhere}picture.png">
<a href="missing.html">a</a> <a href="#missing" data-preview="index">b</a>
<span class="math">\(\nosuchcommand\)</span> <span class="math">x^2</span>
<p>It costs $x$.</p> <p>:::</p> <i id="twice"></i> <i id="twice"></i>
<p style="width: 340px">wide</p>
<div class="drawing"><svg><text font-size="9">tiny</text></svg></div>
<div class="math" style="position: relative">
  <span class="eqno" style="position: absolute; left: 50%">(1)</span>\[x\]</div>
<button></button> <p style="color: #222">dark on dark</p> <p style="color: #ddd">light on light</p>
<div class="highlight"><pre id="other">miscopied</pre>
<button class="copybtn" data-clipboard-target="#other">Copy</button></div>
"""


def test_each_kind_of_fault_is_found_when_it_is_planted(browser, site, tmp_path, monkeypatch):
    need(AXE.exists(), "axe-core: make node_modules/axe-core")
    (tmp_path / "_static").symlink_to(SITE / "_static")
    (tmp_path / "empty").mkdir()
    monkeypatch.setattr("tests.browser.survey.SITE", tmp_path)
    ballast = base64.b64encode(random.Random(0).randbytes(500_000)).decode()
    with serving(tmp_path) as copy, serving(tmp_path / "empty") as elsewhere:
        head, _, rest = (SITE / "search.html").read_text("utf-8").partition("<article")
        planted = f"{PLANTED.format(elsewhere=elsewhere)}<!--{ballast}-->"
        body = rest.replace(">", f">{planted}", 1)
        (tmp_path / "page.html").write_text(f"{head}<article{body}", "utf-8")
        tab = Tab(browser, copy)
        faults = survey(tab, "page.html")
        tab.context.close()
    for kind, pieces in {
        "console": ["planted"],
        "outside request": [elsewhere],
        "broken link": ["missing.html", "#missing"],
        "empty preview": ["missing"],
        "formula": ["nosuchcommand", "x^2"],
        "raw markup": ["$x$", ":::"],
        "repeated id": ["twice"],
        "sideways": ["320 px: wide"],
        "equation number": ["(1)"],
        "copy button": ["miscopied"],
        "small type": ["9.0 px: tiny"],
        "weight": ["KB"],
        "axe dark": ["dark on dark"],
        "axe light": ["light on light", "button-name"],
    }.items():
        assert all(piece in str(faults.get(kind)) for piece in pieces), (kind, faults.get(kind))
