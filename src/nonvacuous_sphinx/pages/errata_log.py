"""``{errata-log}``: every erratum, led by those that change something."""

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import facts
from nonvacuous_sphinx.pages.generated import link
from nonvacuous_sphinx.pages.listings import add_listing, entry
from nonvacuous_sphinx.rules.errata import Erratum, boxes, log_anchor

HEADINGS = BOUND, CLAIM, NOTHING, WITHDRAWN = (
    "What changes a bound",
    "What changes a claim, or how to read a result",
    "What changes nothing",
    "Withdrawn",
)


def _heading(erratum: Erratum) -> str:
    by_kind = {"changes a bound": BOUND, "withdrawn": WITHDRAWN}
    return by_kind.get(erratum.kind, NOTHING if erratum.changes == "nothing" else CLAIM)


def _entry(app: Sphinx, docname: str, erratum: Erratum) -> nodes.definition_list_item:
    """What it changes, where it is, and which chapters show it."""
    number = link(app, docname, f"errata/{erratum.number}", erratum.number)
    details: list[nodes.Node] = [nodes.Text(f"{erratum.where} · {erratum.kind}")]
    if shown := boxes(app, docname, erratum.number):
        details += [nodes.Text(" · "), *shown]
    is_told = erratum.changes and _heading(erratum) != NOTHING
    lines: list[list[nodes.Node]] = [[nodes.Text(erratum.change_in_brief)]] if is_told else []
    title = [number, nodes.Text(f" {erratum.title}")]
    item = entry(title, *lines, details, anchor=log_anchor(erratum.number))
    item[-1][-1]["classes"].append("erratum-footer")  # type: ignore[index]
    return item


def _log(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    errata = [erratum for _, erratum in sorted(facts(app.env, "errata").items())]
    log: list[nodes.Node] = []
    for heading in HEADINGS:
        if entries := [_entry(app, docname, item) for item in errata if _heading(item) == heading]:
            listed = nodes.definition_list("", *entries, classes=["errata-log", "simple"])
            log += [nodes.rubric("", heading, classes=["log-heading"]), listed]
    return log


def setup(app: Sphinx) -> None:
    """Add the directive."""
    add_listing(app, "errata-log", _log)
