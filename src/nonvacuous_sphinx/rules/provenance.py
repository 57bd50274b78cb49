"""Every paragraph falls under a tag that says where it comes from.

A tag that opens a paragraph covers that paragraph, and a list or formula that it introduces.
A tag on a line of its own covers the rest of its section or box.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole

from nonvacuous_sphinx.book import complain, find, on_page

FORMS = "PAPER §4.1, MY EXPLANATION, MY ANALYSIS or SOURCE: key"
OWN_KINDS = {"MY EXPLANATION": "explanation", "MY ANALYSIS": "analysis"}
NOT_PROSE = (nodes.system_message, addnodes.desc, nodes.target)
INTRODUCED = (nodes.bullet_list, nodes.enumerated_list, nodes.math_block, nodes.table)


def citation(role: SphinxRole, key: str) -> list[nodes.Node]:
    """A link to an entry of the bibliography, or a complaint if there is none."""
    domain = role.env.get_domain("cite")
    cite = domain.role("t")
    if cite is None or key not in domain.data["bibdata"].data.entries:
        known = ", ".join(role.config.named_sources)
        complain(f"{key!r} is no key of the bibliography, nor one of: {known}", role.get_location())
        return [nodes.Text(key)]
    return list(cite("cite:t", key, key, role.lineno, role.inliner, {}, [])[0])


def unknown_places(env: BuildEnvironment, places: str) -> list[str]:
    """The parts of ``§4.1, Table 1`` that the paper does not have."""
    return [part for part in places.split(", ") if part not in env.config.paper_places]


class Tag(SphinxRole):
    """``{tag}`PAPER §4.1```, and the three other forms."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Check that what the tag points to exists."""
        content: list[nodes.Node] = [nodes.Text(self.text)]
        if self.text in OWN_KINDS:
            kind = OWN_KINDS[self.text]
        elif self.text.startswith("PAPER "):
            kind = "paper"
            for place in unknown_places(self.env, self.text.removeprefix("PAPER ")):
                complain(f"the paper has no {place}", self.get_location())
        elif self.text.startswith("SOURCE: "):
            kind, content = "source", [nodes.Text("SOURCE: ")]
            for index, name in enumerate(self.text.removeprefix("SOURCE: ").split(", ")):
                content += [nodes.Text(", ")] if index else []
                is_named = name in self.config.named_sources
                content += [nodes.Text(name)] if is_named else citation(self, name)
        else:
            kind = "unknown"
            complain(f"unknown tag {self.text!r}: write {FORMS}", self.get_location())
        return [nodes.inline("", "", *content, classes=["tag", f"tag-{kind}"], kind=kind)], []


def is_prose(element: nodes.Element) -> bool:
    """Whether an author wrote it on the page, so that it needs a tag."""
    is_generated = "generated" in element["classes"] or "docstring of" in (element.source or "")
    return not is_generated and not isinstance(element, NOT_PROSE)


def opening_tag(paragraph: nodes.Element) -> nodes.Element | None:
    """The tag that a paragraph or caption begins with."""
    first = next((child for child in paragraph.children if child.astext()), None)
    return first if isinstance(first, nodes.inline) and "tag" in first["classes"] else None


def _cover(element: nodes.Element, covered: bool) -> None:
    introducing: list[str] = []  # the classes of a tagged paragraph just before
    for child in element.children:
        if not isinstance(child, nodes.Element) or not is_prose(child):
            continue
        if isinstance(child, nodes.paragraph | nodes.caption):
            tag = opening_tag(child)
            is_continuation = bool(introducing) and child.astext()[:1].islower()
            if is_continuation and tag is None:  # "where ...", after a formula
                child["classes"] += introducing
                continue
            introducing = []
            if tag is not None and child.astext().strip() == tag.astext():
                child["classes"].append("tag-default")
                covered = True
            elif tag is not None:
                child["classes"] += ["tagged", f"tagged-{tag['kind']}"]
                introducing = child["classes"] if child.astext()[-1] not in ".?!" else []
            elif not covered and not child.get("needs_no_tag"):
                complain(f"this paragraph has no provenance tag: add {FORMS}", child)
        elif isinstance(child, INTRODUCED) and introducing:
            child["classes"] += introducing
            introducing = introducing if isinstance(child, nodes.math_block) else []
        else:
            introducing = []
            # The page title's default stops at the first heading, so each section shows its own.
            is_top_section = isinstance(child, nodes.section) and element.parent is element.document
            _cover(child, covered and not is_top_section)


def _check(env: BuildEnvironment, page: nodes.document) -> None:
    _cover(page, covered=False)
    for text in find(page, nodes.Text):
        if "§" in text and "tag" not in text.parent["classes"]:
            for section in re.findall(r"§\s?\d+(?:\.\d+)?", text):
                if unknown_places(env, section):
                    complain(f"the paper has no {section}", text.parent)


def setup(app: Sphinx) -> None:
    """Add the role, the rule and its settings."""
    app.add_config_value("paper_places", [], "env")
    app.add_config_value("named_sources", [], "env")
    app.add_role("tag", Tag())
    on_page(app, _check)
