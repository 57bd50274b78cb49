"""``{term-list}``: the glossary. On the web, each chapter's first use of a term links to it."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import chapters, find, inside
from nonvacuous_sphinx.html_site import before_page
from nonvacuous_sphinx.pages.generated import link, page_label
from nonvacuous_sphinx.pages.listings import add_listing, entry, joined
from nonvacuous_sphinx.rules.terms import Term, term_anchor, terms

PLURAL_ENDINGS = (
    (r"(?<=[^aeiou])y$", "ies"),
    (r"sis$", "ses"),
    (r"trix$", "trices"),
    (r"corpus$", "corpora"),
    (r"(?<=s|x)$|(?<=ch|sh)$", "es"),
)
NEVER_LINKED_CLASSES = {
    "generated",
    "tag-default",
    "needs",
    "status-line",
    "proof-heading",
    "erratum-footer",
}


def plural(name: str) -> str:
    """By the rules of English, as far as the book's terms need them."""
    for ending, replacement in PLURAL_ENDINGS:
        if re.search(ending, name):
            return re.sub(ending, replacement, name)
    return f"{name}s"


def definition(term: Term) -> str:
    """Its meaning and its other names, as sentences."""
    meaning = f"{term.meaning[:1].upper()}{term.meaning[1:].rstrip('.')}."
    return f"{meaning} Also called: {', '.join(term.aliases)}." if term.aliases else meaning


def _entry(app: Sphinx, docname: str, term: Term) -> nodes.definition_list_item:
    home = link(app, docname, term.docname, page_label(app.env, term.docname), term.anchor)
    meaning = nodes.Text(f"{definition(term)} ")
    return entry([nodes.Text(term.name)], [meaning, home], anchor=term.anchor)


def _alias_entries(app: Sphinx, docname: str) -> dict[str, nodes.definition_list_item]:
    """By the alias in lower case. One that is a term as well keeps its own entry."""
    known, meant = terms(app.env), dict[str, list[Term]]()
    names = {term.anchor: term.name for term in known.values()}
    for term in known.values():
        for alias in term.aliases:
            meant.setdefault(names.setdefault(term_anchor(alias), alias), []).append(term)
    entries = {}
    for alias in meant:
        if alias.lower() not in known:
            links = (link(app, docname, docname, term.name, term.anchor) for term in meant[alias])
            see = [nodes.Text("See "), *joined(links), nodes.Text(".")]
            entries[alias.lower()] = entry([nodes.Text(alias)], see, anchor=term_anchor(alias))
    return entries


def _list(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    entries = {name: _entry(app, docname, term) for name, term in terms(app.env).items()}
    by_letter: dict[str, nodes.definition_list] = {}
    for name, item in sorted((entries | _alias_entries(app, docname)).items()):
        item["preview"] = item[0]["ids"][0]  # type: ignore[index]
        by_letter.setdefault(name[0].upper(), nodes.definition_list(classes=["terms"])).append(item)
    if app.builder.format != "html":
        return list(by_letter.values())
    letters = nodes.paragraph(classes=["letters"])
    for letter, items in by_letter.items():
        letters += link(app, docname, docname, letter, items[0]["preview"])  # type: ignore[index]
    return [letters, *by_letter.values()]


def _plain_text(page: nodes.document) -> Iterator[nodes.Text]:
    """The prose outside links, code, formulas and tags. What is folded comes last."""
    paragraphs = [
        paragraph
        for paragraph in find(page, nodes.paragraph)
        if NEVER_LINKED_CLASSES.isdisjoint(paragraph["classes"])
        and not inside(paragraph, "generated")
    ]
    for paragraph in sorted(paragraphs, key=lambda item: bool(inside(item, "sd-card-body"))):
        yield from [child for child in paragraph.children if isinstance(child, nodes.Text)]


def _link_first_uses(app: Sphinx, page: nodes.document, docname: str) -> None:
    glossary, known = app.config.glossary_page, terms(app.env)
    if not glossary or not known or docname not in chapters(app.env):
        return
    # Everyday words and the chapter's own terms are here too: they may hold a shorter term.
    spellings = {plural(name): term for name, term in known.items()} | known
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    uses = re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])")
    done = {word.lower() for word in app.config.everyday_words}
    for text in _plain_text(page):
        parts: list[nodes.Node] = []
        end = 0
        for match in uses.finditer(re.sub(r"\s", " ", text.lower())):
            term, (start, stop) = spellings[match[0]], match.span()
            if term.name.lower() not in done and term.docname != docname:
                done.add(term.name.lower())
                use = link(app, docname, glossary, text[start:stop], term.anchor)
                use["classes"].append("term")
                parts += [nodes.Text(text[end:start]), use]
                end = stop
        if parts:
            # Equal pieces of text compare equal, so look for this very one.
            index = next(i for i, child in enumerate(text.parent.children) if child is text)
            text.parent[index : index + 1] = [*parts, nodes.Text(text[end:])]


def setup(app: Sphinx) -> None:
    """Add the directive, the links, and their settings."""
    app.add_config_value("glossary_page", "", "html")
    app.add_config_value("everyday_words", [], "html")
    add_listing(app, "term-list", _list)
    before_page(app, _link_first_uses)
