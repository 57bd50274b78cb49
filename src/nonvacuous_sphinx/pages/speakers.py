"""Show a provenance tag where the speaker changes, and nowhere else.

The sources tag every paragraph (see ``rules.provenance``). On the page, our own explanation goes
unmarked until someone else speaks. Any other speaker has a rule in the margin, and is named again
wherever a reader may come in: after a heading, and inside a box or a fold.
"""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx_design.dropdown import dropdown_main
from sphinx_design.shared import is_component

from nonvacuous_sphinx.rules.provenance import is_prose, opening_tag

NARRATOR = "MY EXPLANATION"
BOXES = (nodes.admonition, nodes.figure)


class Speakers:
    """Walks a page in reading order, and moves its tags."""

    def __init__(self, *, has_folds: bool) -> None:
        self.has_folds = has_folds
        self.named: str | None = None
        """The speaker whom the reader takes to be speaking, if that is clear."""

    def walk(self, element: nodes.Element, default: nodes.Element | None = None) -> None:
        """``default`` is the tag that covers the element, if one does."""
        for child in list(element.children):
            if not isinstance(child, nodes.Element) or not is_prose(child):
                continue
            if "tag-default" in child["classes"]:
                default = opening_tag(child)
                self._keep_or_drop_line(child)
            elif isinstance(child, nodes.paragraph | nodes.caption):
                self._mark(child, default)
            elif "tagged" in child["classes"]:  # a list or table that a tagged paragraph introduces
                continue
            elif isinstance(child, nodes.table):
                self._mark_table(child, default)
            else:
                self._enter(child, default)

    def _enter(self, block: nodes.Element, default: nodes.Element | None) -> None:
        if isinstance(block, addnodes.start_of_file):  # print joins all the pages into one
            self.named = None
        is_fold = isinstance(block, dropdown_main) or is_component(block, "dropdown")
        is_box = is_fold or isinstance(block, BOXES) or "realtype" in block
        if not (is_box or isinstance(block, nodes.section)):
            self.walk(block, default)
            return
        before = self.named = NARRATOR if self.named == NARRATOR else None
        self.walk(block, default)
        if is_fold and self.has_folds:  # the reader may never have opened it
            self.named = before
        elif is_box and not is_fold:  # in print, nothing shows where a fold ends
            self.named = NARRATOR if NARRATOR in (before, self.named) else None

    def _is_change(self, tag: nodes.Element) -> bool:
        last, self.named = self.named, tag.astext()
        return last != self.named

    def _mark(self, paragraph: nodes.Element, default: nodes.Element | None) -> None:
        if own := opening_tag(paragraph):
            if not self._is_change(own):
                _remove(own)
        elif default and not paragraph.get("needs_no_tag") and "tagged" not in paragraph["classes"]:
            if default.astext() != NARRATOR:
                paragraph["classes"] += ["tagged", f"tagged-{default['kind']}"]
            if self._is_change(default):
                paragraph[:0] = [default.deepcopy(), nodes.Text(" ")]

    def _mark_table(self, table: nodes.table, default: nodes.Element | None) -> None:
        if default and self._is_change(default):
            line = nodes.paragraph("", "", default.deepcopy(), classes=["tag-default"])
            table.parent.insert(table.parent.index(table), line)

    def _keep_or_drop_line(self, line: nodes.Element) -> None:
        """A tag on a line of its own moves into the next paragraph. Above a listing it stays."""
        tag, following = line.next_node(nodes.inline), line.next_node(descend=False, siblings=True)
        assert tag is not None
        if tag.astext() != NARRATOR and not isinstance(following, nodes.paragraph | nodes.section):
            self.named = tag.astext()
        else:
            line.parent.remove(line)


def _remove(tag: nodes.Element) -> None:
    paragraph, index = tag.parent, tag.parent.index(tag)
    del paragraph[index]
    if isinstance(text := paragraph[index], nodes.Text):
        paragraph[index] = nodes.Text(text.lstrip())


def _show_changes(app: Sphinx, page: nodes.document, docname: str) -> None:
    Speakers(has_folds=app.builder.format == "html").walk(page)


def setup(app: Sphinx) -> None:
    """Move the tags before the generated content, which has none, is filled in."""
    app.connect("doctree-resolved", _show_changes, priority=90)
