"""Sphinx settings. The book's rules are in src/nonvacuous_sphinx."""

import gc
import os

# A build makes millions of nodes that all stay alive, so looking for garbage often is time lost.
gc.set_threshold(100_000)

project = "Non-Vacuous"
author = "The Non-Vacuous authors"
copyright = f"2026, {author}"

extensions = [
    "nonvacuous_sphinx",
    "nonvacuous_sphinx.web.search",
    "sphinx_copybutton",
]
include_patterns = ["index.md", "docs/**.md", "errata/*.md"]
nitpicky = True
smartquotes = False  # a curly apostrophe in a title costs its theorems their numbers in LaTeX
numfig = True
math_numfig = True
myst_enable_extensions = ["colon_fence", "dollarmath", "deflist"]
bibtex_bibfiles = ["docs/refs.bib"]
bibtex_reference_style = "author_year"
bibtex_default_style = "plain"

# The rules
checked_readme = True
shared_inputs = True
marked_exercises = True
number_after_code = False  # every number is quoted by a check, with its words
checked_package = "nonvacuous"  # each page must use it
checked_arithmetic = True  # but 2**10 may vouch for 1,024
number_names = [r"arXiv:\d{4}\.\d{5}", r"(?:Python|WordNet|BY-SA) \d\.\d+"]
named_sources = ["authors' code", "data statistics"]
short_route = [
    *("the-question", "probability", "information", "language-models", "risk"),
    *("markov-chebyshev", "hoeffding", "finite-hypothesis", "codes", "documents", "smoothing"),
    *("subsampling", "sublora", "reproducing", "what-is-proved"),
]
paper_places = [
    "Abstract",
    *(f"§{section}" for section in range(1, 9)),
    *("§4.1", "§4.2", "§4.3", "§4.4", "§6.1", "§6.2", "§6.3", "§6.4", "§7.1", "§7.2"),
    *(f"Eq. {number}" for number in range(1, 5)),
    *(f"Table {number}" for number in range(1, 4)),
    *(f"Figure {number}" for number in range(1, 5)),
]
# Each of these is a Theorem in proofs/, and carries a mark.
machine_checked = [
    *("thm-markov", "thm-hoeffding", "cor-hoeffding-gap", "lem-chernoff", "lem-hoeffding"),
    *("thm-union-bound", "thm-finite-hypothesis", "thm-kraft", "cor-code-prior", "thm-size-prior"),
    *("thm-smoothed-range", "thm-subsampling", "obs-headline"),
    *("thm-betting", "thm-two-step-betting", "thm-paired-bet"),
    *("thm-one-pass", "prop-any-order"),
]
machine_checked_page = "docs/back/machine-checked"

# The generated pages
glossary_page = "docs/back/glossary"
paper_module = "nonvacuous.paper"
paper_results = ["TABLE_1"]  # a chapter may rebuild these without naming them
playable_values = "docs/playable.py"
# Terms that the book also uses in their ordinary sense, so that a link could mislead.
everyday_words = [
    *("attention", "bits", "context", "decoder", "distribution", "document", "event"),
    *("independent", "loss", "outcome", "parameter", "rank", "surprise", "tail"),
]

# The website
html_theme = "furo"
html_title = project
html_baseurl = os.environ.get("READTHEDOCS_CANONICAL_URL", "")
share_picture = "docs/front/picture.png"
html_favicon = "src/nonvacuous_sphinx/static/favicon.svg"
html_copy_source = False
html_domain_indices = False
html_use_index = False
html_permalinks_icon = "#"
html_theme_options = {
    f"{mode}_css_variables": {
        **dict.fromkeys(
            ("color-brand-primary", "color-brand-content", "color-brand-visited"), blue
        ),
        "color-foreground-primary": ink,
    }
    for mode, blue, ink in (("light", "#1a5c96", "#1b1f24"), ("dark", "#84c0f3", "#d7d9dc"))
}
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "github-dark"
copybutton_selector = ".to-copy"  # see runnable/copying.py
site_package = "."
browser_python_cache = ".cache"
toc_object_entries = False
# What a reader may search for, and the label or title that is then put first.
search_names = {
    "Eq. 1": "thm-finite-hypothesis",
    "Eq. 2": "def-smoothing",
    "Eq. 3": "thm-subsampling",
    "Eq. 4": "def-sublora",
    **dict.fromkeys(("BibTeX", "cite", "citation", "how to cite"), "Citing"),
}

# The PDF. Its look is in src/nonvacuous_sphinx/latex/nonvacuous.sty.
latex_engine = "xelatex"
latex_documents = [("index", "nonvacuous.tex", project, author, "manual")]
latex_domain_indices = False
latex_use_xindy = False
latex_table_style = ["booktabs", "colorrows"]
print_front_title = "What the paper proves"
latex_elements = {
    "papersize": "a4paper",
    "pointsize": "11pt",
    "extraclassoptions": "openany",
    "babel": r"\usepackage[english]{babel}",
    "passoptionstopackages": r"\PassOptionsToPackage{no-math}{fontspec}",
    "sphinxsetup": "hmargin={3cm,3cm}, vmargin={2.8cm,2.8cm}, iconpackage=none",
    "fontpkg": r"\setmonofont{DejaVu Sans Mono}[Scale=0.84, HyphenChar=None]",
    "figure_align": "H",  # a float that meets a box at a page break can push text off the page
    "fncychap": "",
    "makeindex": "",
    "printindex": "",
    "preamble": r"\setcounter{tocdepth}{0}",
    "maketitle": r"""
\booktitlepage{Generalization bounds for large language models, from first principles}{
This book explains \emph{Non-Vacuous Generalization Bounds for Large Language Models}, by Lotfi,
Finzi, Kuang, Rudner, Goldblum and Wilson (ICML 2024). It is not the work of the paper's authors.

The book is also a website, where proofs and answers are folded; here they are all open.
Three things are on the website only: the folded doctests that check the numbers of the prose,
the source of each chapter's modules, and the full API reference. Figures that move there stand
still here, and the reasoning behind each erratum is printed once, in the log.}
""",
}
