"""``make doctest``: run every page's doctests, and count the numbers that they vouch for."""

from collections.abc import Set
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder
from sphinx.util import logging

from nonvacuous_sphinx import running
from nonvacuous_sphinx.book import complain
from nonvacuous_sphinx.doctests import blocks, programs
from nonvacuous_sphinx.numbers import tallies
from nonvacuous_sphinx.rules import published

LARGEST_EXEMPT_SHARE = 0.02

logger = logging.getLogger(__name__)


class DoctestBuilder(DummyBuilder):
    """Writes no pages, only ``numbers.txt``: each number beside the example that gives it."""

    name = "doctest"
    epilog = "Each number is listed beside its doctest in %(outdir)s/numbers.txt."

    def write_documents(self, docnames: Set[str]) -> None:
        """The doctests were collected while the pages were read."""

    def finish(self) -> None:
        """Run, count, and publish the labels or compare with those published."""
        tried = failed = 0
        for docname, page in blocks(self.env).items():
            ran = running.run([*page, *programs(self.env).get(docname, [])])
            for message, line in ran.problems:
                complain(message, (docname, line))
            tried, failed = tried + ran.tries, failed + ran.failures
        if failed:
            self._app.statuscode = 1
        if tried == 0 and not self.config.only_pages:
            complain("no doctest was run", self.config.root_doc)
        self._count_numbers()
        published.keep_up(self.env)
        logger.info("doctests: %d passed, %d failed", tried - failed, failed)

    def _count_numbers(self) -> None:
        listing = [
            f"{docname.removesuffix('.md')}.md:{line}: {text}"
            f"  <-  line {checked_at}: {' '.join(source.split())}\n"
            for docname, tally in tallies(self.env).items()
            for line, text, checked_at, source in tally.checked
        ]
        Path(self.outdir, "numbers.txt").write_text("".join(listing), "utf-8")
        exempt = sum(tally.exempt for tally in tallies(self.env).values())
        share = exempt / max(1, exempt + len(listing))
        logger.info("numbers: %d checked, %d exempted (%.2f%%)", len(listing), exempt, 100 * share)
        if share >= LARGEST_EXEMPT_SHARE and not self.config.only_pages:
            message = f"exemptions must stay under {LARGEST_EXEMPT_SHARE:.0%} of the numbers"
            complain(message, self.config.root_doc)


def setup(app: Sphinx) -> None:
    """Add the builder."""
    app.setup_extension("nonvacuous_sphinx.doctests")
    app.add_builder(DoctestBuilder, override=True)
