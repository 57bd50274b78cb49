"""A result that Coq has checked carries a mark, with its formal statement in a fold.

The setting ``machine_checked`` lists the labels. The statement of ``thm-markov`` is the
``Theorem thm_markov`` in ``proofs/``, and the comment above it is its note. This only reads those
files; ``make proofs`` checks them.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import complain, find, on_page
from nonvacuous_sphinx.folds import small_fold
from nonvacuous_sphinx.pages.generated import fill, link, placeholder, printed_page
from nonvacuous_sphinx.pages.listings import add_listing
from nonvacuous_sphinx.rules.statements import statement_name, statements

FOLDER = "proofs"
MARK = "Machine-checked"
THEOREM = re.compile(
    r"^(?:\(\*\* (?P<note>(?:(?!\*\)).)*) \*\)\n)?(?P<text>Theorem (?P<name>\w+).*?)\nProof\.",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Formal:
    """A theorem as Coq reads it."""

    file: str
    text: str
    note: str


def _formal(app: Sphinx) -> dict[str, Formal]:
    """By label."""
    files = sorted(Path(app.srcdir, FOLDER).glob("*.v")) if app.config.machine_checked else []
    return {
        match["name"].replace("_", "-"): Formal(file.name, match["text"], match["note"] or "")
        for file in files
        for match in THEOREM.finditer(file.read_text("utf-8"))
    }


def _check_marks(app: Sphinx, env: BuildEnvironment) -> None:
    marked, formal, where = set(app.config.machine_checked), _formal(app), app.config.root_doc
    for label in sorted(marked - formal.keys()):
        name = label.replace("-", "_")
        complain(f"machine_checked names {label}, but {FOLDER}/ has no Theorem {name}", where)
    for label in sorted(marked - statements(env).keys()):
        complain(f"machine_checked names {label}, but no statement has that label", where)
    for label in sorted(formal.keys() - marked):
        complain(f"{FOLDER}/{formal[label].file} proves {label}: add it to machine_checked", where)


def _leave_room(env: BuildEnvironment, page: nodes.document) -> None:
    for box in find(page, nodes.Element):
        if "realtype" in box and box["label"] in env.config.machine_checked:
            box += placeholder("formal", label=box["label"])


def _shown(formal: Formal) -> list[nodes.Node]:
    """The note, in which Coq's square brackets set off code, and then the statement."""
    pieces = re.split(r"\[(.*?)\]", " ".join(formal.note.split()))
    note = [nodes.literal("", p) if index % 2 else nodes.Text(p) for index, p in enumerate(pieces)]
    code = nodes.literal_block(formal.text, formal.text, language="text")
    return [nodes.paragraph("", "", *note), code] if formal.note else [code]


def _mark(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    formal, guide = _formal(app).get(node["label"]), app.config.machine_checked_page
    if formal is None:
        return []
    if app.builder.format != "html":  # print has the statements in one place
        for line in find(node.parent, nodes.paragraph):
            if "status-line" in line["classes"]:
                line += nodes.raw("", r"\quad ", format="latex")
                line += printed_page(f"{MARK}: page~", guide, f"formal-{node['label']}")
        return []
    opening = nodes.paragraph(
        "",
        "A program called Coq has checked every step of a proof of the statement below. "
        "You can skip it, or see ",
        link(app, docname, guide, "how to read it, and what it leaves out"),
        nodes.Text("."),
    )
    return small_fold(MARK, nodes.container("", opening, *_shown(formal)), "formal")


def _listing(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    """Links on the web, where each statement is in its fold. In print, the statements."""
    formal, known = _formal(app), statements(app.env)
    items = nodes.bullet_list(classes=["results"])
    printed: list[nodes.Node] = []
    for label in app.config.machine_checked:
        if label in formal and label in known:
            name = statement_name(app.env, label, known[label])
            line = [
                link(app, docname, known[label].docname, name, label),
                nodes.Text(f" {known[label].title}, in "),
                nodes.literal("", formal[label].file),
            ]
            items += nodes.list_item("", nodes.paragraph("", "", *line))
            heading = nodes.paragraph("", "", *(part.deepcopy() for part in line))
            heading["classes"].append("proof-heading")
            heading.insert(0, nodes.strong(ids=[f"formal-{label}"]))
            printed += [heading, *_shown(formal[label])]
    return [items] if app.builder.format == "html" else printed


def setup(app: Sphinx) -> None:
    """Add the marks, their two settings, and ``{formal-statements}``, which lists them."""
    app.add_config_value("machine_checked", [], "env")
    app.add_config_value("machine_checked_page", "machine-checked", "env")
    app.connect("env-check-consistency", _check_marks)
    on_page(app, _leave_room, priority=490)  # before the statement's footer
    fill(app, "formal", _mark)
    add_listing(app, "formal-statements", _listing)
