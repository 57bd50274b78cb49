"""``{results-index}``: every statement with its status. And what each uses and is used by."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import chapter_number, chapters, facts, find, on_page
from nonvacuous_sphinx.folds import small_fold
from nonvacuous_sphinx.pages.citing import ways_to_cite
from nonvacuous_sphinx.pages.generated import fill, link, page_label, placeholder, printed_page
from nonvacuous_sphinx.pages.listings import add_listing, joined, numbered_title, reading_order
from nonvacuous_sphinx.rules.dependencies import references
from nonvacuous_sphinx.rules.statements import STATUSES, statement_name, statements, status_badge


@dataclass
class Neighbours:
    """How one statement is tied to the rest of the book."""

    uses: set[str] = field(default_factory=set)
    used_by: set[str] = field(default_factory=set)
    cited_in: set[str] = field(default_factory=set)
    """The other chapters whose prose refers to it."""


def neighbours(env: BuildEnvironment) -> dict[str, Neighbours]:
    """By label. A reference to a formula of a statement counts as one to the statement."""
    known, found = statements(env), defaultdict[str, Neighbours](Neighbours)
    holders = {eq: label for page in facts(env, "holders").values() for eq, label in page.items()}
    for docname, items in references(env).items():
        for item in items:
            target = holders.get(item.target, item.target)
            if not item.is_need or target not in known or target == item.within:
                continue
            if item.within in known:
                found[item.within].uses.add(target)
                found[target].used_by.add(item.within)
            elif docname != known[target].docname:
                found[target].cited_in.add(docname)
    return found


def _note_statements(env: BuildEnvironment, page: nodes.document) -> None:
    holders = facts(env, "holders")[env.docname] = {}
    titles = facts(env, "statement titles")[env.docname] = {}
    for box in find(page, nodes.Element):
        if "realtype" in box:
            label = box["label"]
            formulas = box.findall(nodes.math_block)
            holders.update({item["label"]: label for item in formulas if item.get("label")})
            titles[label] = [
                (isinstance(text.parent, nodes.math), str(text))
                for text in box[0].findall(nodes.Text)
            ]
            box += placeholder("neighbours", label=label)


def _survey(app: Sphinx, env: BuildEnvironment) -> None:
    """Work out once what every statement's footer needs."""
    pages = facts(env, "statements")
    names = {
        label: (item.docname, statement_name(env, label, item))
        for docname in reading_order(env, pages)
        for label, item in pages[docname].items()
    }
    vars(app)["book_survey"] = (names, neighbours(env))


def _footer(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    if app.builder.format != "html":
        return []
    names, everyone = vars(app)["book_survey"]
    label, ties = node["label"], everyone[node["label"]]

    def links(labels: Iterable[str]) -> list[nodes.Node]:
        chosen = [(other, *names[other]) for other in names if other in labels]
        return joined(
            link(app, docname, page, placed(name, page), other) for other, page, name in chosen
        )

    def placed(name: str, page: str) -> str:
        """Outside the chapters, a number does not say which page it is on."""
        is_clear = page == docname or page in chapters(app.env)
        return name if is_clear else f"{name} of “{page_label(app.env, page)}”"

    citing = [
        link(app, docname, page, str(chapter_number(app.env, page)))
        for page in chapters(app.env)
        if page in ties.cited_in
    ]
    permalink = link(app, docname, docname, f"#{label}", label)
    permalink["classes"].append("permalink")
    permalink["reftitle"] = "Permanent link"
    footer = nodes.paragraph("", "", permalink, classes=["neighbours"])
    for words, items in (
        ("Uses", links(ties.uses)),
        ("Used by", links(ties.used_by)),
        ("Cited in chapter" + "s" * (len(citing) > 1), joined(citing)),
    ):
        if items:
            footer += [nodes.Text(" "), nodes.inline("", f"{words} ", *items)]
    ways = ways_to_cite(app, docname, label, names[label][1])
    return small_fold("Citation and links", nodes.container("", ways, footer), "ties")


def _title(env: BuildEnvironment, docname: str, label: str) -> list[nodes.Node]:
    """A statement's title, without the brackets that sphinx-proof puts around it."""
    pieces = list(facts(env, "statement titles").get(docname, {}).get(label, []))
    if pieces:
        pieces[0] = (False, pieces[0][1].lstrip().removeprefix("("))
        pieces[-1] = (False, pieces[-1][1].removesuffix(")"))
    return [nodes.math("", text) if is_math else nodes.Text(text) for is_math, text in pieces]


def _index(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    pages = facts(app.env, "statements")
    counts = Counter(item.status for item in statements(app.env).values())
    totals = [f"{counts[status]} {status}" for status in STATUSES if counts[status]]
    content: list[nodes.Node] = [nodes.paragraph("", f"In all: {', '.join(totals) or 'none'}.")]
    for page in reading_order(app.env, pages):
        content += [nodes.rubric("", numbered_title(app.env, page))]
        items = nodes.bullet_list(classes=["results"])
        for label, item in pages[page].items():
            name = link(app, docname, page, statement_name(app.env, label, item), label)
            title = nodes.inline("", "", *_title(app.env, page, label))
            status = [status_badge(item.status)] if item.status else []
            cited_as = nodes.literal("", label)
            line = nodes.paragraph("", "", *joined([name, title, *status, cited_as], " "))
            line += printed_page(r"\dotfill", page, label)
            items += nodes.list_item("", line)
        content += [items]
    return content


def setup(app: Sphinx) -> None:
    """Add the directive and each statement's footer."""
    add_listing(app, "results-index", _index)
    fill(app, "neighbours", _footer)
    on_page(app, _note_statements)
    app.connect("write-started", lambda app, builder: _survey(app, app.env))
