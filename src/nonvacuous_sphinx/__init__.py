"""The book's rules and its generated pages, as Sphinx extensions: one module each.

It imports nothing of the mathematics, and reads that package's source where it needs to. The
number checker, ``numbers``, imports none of the other rules, so another project can load it alone.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

LIBRARIES = (
    "myst_parser",
    "sphinx_design",
    "sphinx_proof",
    "sphinxcontrib.bibtex",
    "sphinx_multitoc_numbering",
)
MODULES = (
    "book",
    "single_page",
    "numbers",
    "doctests",
    "builder",
    "rules.provenance",
    "rules.statements",
    "rules.errata",
    "rules.exercises",
    "rules.answers",
    "rules.chapters",
    "rules.dependencies",
    "rules.published",
    "rules.readme",
    "rules.terms",
    "pictures.directive",
    "pictures.labels",
    "pages.chapter_code",
    "pages.errata_log",
    "pages.glossary",
    "pages.route",
    "pages.speakers",
    "pages.results_index",
    "pages.citing",
    "pages.machine_checked",
    "pages.api",
    "pages.code_demos",
    "pages.chapter_map",
    "pictures.playable",
    "web.previews",
    "web.mathjax",
    "web.website",
    "web.sharing",
    "runnable.copying",
    "runnable.wheel",
    "runnable.notebook",
    "inpage.checks",
    "print.latex",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Load every part."""
    for name in (*LIBRARIES, *(f"{__name__}.{module}" for module in MODULES)):
        app.setup_extension(name)
    # sphinx-proof crashes when pages are read in parallel. One such extension is enough to say so.
    return {"parallel_read_safe": False, "parallel_write_safe": False}
