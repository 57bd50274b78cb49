"""Every result says what it is, and one that says Proved has its proof on the page.

The directives are sphinx-proof's, with a required label, a status, and labels in objects.inv.
"""

import re
from dataclasses import dataclass
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx_proof.directive import ElementDirective
from sphinx_proof.proof_type import PROOF_TYPES

from nonvacuous_sphinx.book import complain, facts, find, is_checked, on_page

STATUSES = ("Proved", "Stated", "Computed", "Empirical", "Approximation", "Heuristic")
REQUIRED_DETAIL = {"Stated": "the key of its reference", "Empirical": "the range tried"}
NOT_RESULTS = ("definition", "assumption", "notation", "algorithm", "example", "remark")
LABEL_PREFIXES = {
    "theorem": "thm",
    "lemma": "lem",
    "corollary": "cor",
    "proposition": "prop",
    "observation": "obs",
    "definition": "def",
}


@dataclass(frozen=True)
class Statement:
    """A definition or result, as other pages know it."""

    docname: str
    kind: str
    title: str
    status: str | None
    line: int


def statements(env: BuildEnvironment) -> dict[str, Statement]:
    """Every statement of the book, by label."""
    return {
        label: item for page in facts(env, "statements").values() for label, item in page.items()
    }


def statement_name(env: BuildEnvironment, label: str, statement: Statement) -> str:
    """Such as "Theorem 10.2"."""
    number = env.toc_fignumbers.get(statement.docname, {}).get("theorem", {}).get(label, ())
    return f"{statement.kind.title()} {'.'.join(map(str, number))}".strip()


def status_badge(status: str) -> nodes.inline:
    """Such as "Proved", in its frame."""
    return nodes.inline("", status, classes=["status", f"status-{status.lower()}"])


def reference_to(label: str, docname: str) -> addnodes.pending_xref:
    """What ``{prf:ref}`label``` makes."""
    text = nodes.inline("", label)
    return addnodes.pending_xref(
        "", text, refdomain="prf", reftype="ref", reftarget=label, refdoc=docname
    )


class StatementDirective(ElementDirective):  # type: ignore[misc]
    """``{prf:theorem}`` and its kin."""

    option_spec: ClassVar[dict[str, Any]] = {
        "label": directives.unchanged_required,
        "status": directives.unchanged_required,
        "class": directives.class_option,
    }

    def run(self) -> list[nodes.Node]:
        """Let sphinx-proof build the box, then add the status line."""
        kind, label = self.name.partition(":")[2], self.options.get("label", "")
        prefix = LABEL_PREFIXES.get(kind, kind)
        if not re.fullmatch(rf"{prefix}(-[a-z0-9]+)+", label):
            raise self.error(f"a {kind} needs a label that says what it is: ':label: {prefix}-…'")
        if earlier := statements(self.env).get(label):
            raise self.error(f"{label} already labels a statement in {earlier.docname}")
        (box,) = super().run()
        self.set_source_info(box)
        # sphinx-proof gives every body the same id, and makes it a section without a title.
        box[1] = nodes.container("", *box[1].children, classes=["statement-body"])
        status = None
        if kind not in NOT_RESULTS and is_checked(self.env, self.env.docname):
            status = self._add_status(box, label)
        title = self.arguments[0] if self.arguments else ""
        page = facts(self.env, "statements").setdefault(self.env.docname, {})
        page[label] = Statement(self.env.docname, kind, title, status, self.lineno)
        return [box]

    def _add_status(self, box: nodes.Element, label: str) -> str | None:
        match = re.fullmatch(r"(\w+)(?: \((.+)\))?", self.options.get("status", ""))
        if match is None or match[1] not in STATUSES:
            complain(f"{label} needs a ':status:', one of {', '.join(STATUSES)}", box)
            return None
        status, detail = match.groups()
        if status in REQUIRED_DETAIL and not detail:
            complain(f"{label}: write ':status: {status} ({REQUIRED_DETAIL[status]})'", box)
        line = nodes.paragraph(classes=["status-line"], needs_no_tag=True)
        self.set_source_info(line)
        line += status_badge(status)
        if detail:
            text = f"in {{cite:t}}`{detail}`; not proved here" if status == "Stated" else detail
            line += [nodes.Text(" "), *self.parse_inline(text, lineno=self.lineno)[0]]
        if status == "Proved":
            line += [nodes.Text(" "), nodes.reference("", "Read the proof", refid=f"proof-{label}")]
        box += line
        return str(status)


class Proof(SphinxDirective):
    """``{prf:proof} label``. Without a label, it proves the statement just before it."""

    has_content = True
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Head the proof with a link back to its statement."""
        self.assert_has_content()
        earlier = list(facts(self.env, "statements").get(self.env.docname, {}))
        label = self.arguments[0] if self.arguments else "".join(earlier[-1:])
        if label not in earlier:
            raise self.error(f"this proof follows no statement {label} on this page")
        proof = nodes.container(classes=["proof-body"], ids=[f"proof-{label}"], proves=label)
        self.set_source_info(proof)
        heading = nodes.paragraph(classes=["proof-heading"], needs_no_tag=True)
        heading += [nodes.Text("Proof of "), reference_to(label, self.env.docname), nodes.Text(".")]
        proof += [heading, *self.parse_content_to_nodes()]
        return [proof]


def _check_proofs(env: BuildEnvironment, page: nodes.document) -> None:
    proved = [node["proves"] for node in find(page, nodes.container) if "proves" in node]
    for label, statement in facts(env, "statements").get(env.docname, {}).items():
        where = (env.docname, statement.line)
        if statement.status == "Proved" and label not in proved:
            complain(f"{label} is marked Proved, but this page has no {{prf:proof}} of it", where)
        if proved.count(label) > 1:
            complain(f"{label} has more than one {{prf:proof}}: join them", where)


def _export_labels(env: BuildEnvironment) -> None:
    """Put the labels where ``{ref}`` and other projects' intersphinx look for them."""
    for label, statement in statements(env).items():
        name = statement_name(env, label, statement)
        title = f"{name} ({statement.title})" if statement.title else name
        env.domains.standard_domain.note_hyperlink_target(label, statement.docname, label, title)


def _share_one_counter(app: Sphinx, config: Config) -> None:
    config.prf_realtyp_to_countertyp = dict.fromkeys(PROOF_TYPES, "theorem")


def setup(app: Sphinx) -> None:
    """Replace sphinx-proof's directives with these."""
    for kind in PROOF_TYPES:
        app.add_directive_to_domain("prf", kind, StatementDirective, override=True)
    app.add_directive_to_domain("prf", "proof", Proof, override=True)
    app.connect("config-inited", _share_one_counter)
    app.connect("write-started", lambda app, _: _export_labels(app.env))
    on_page(app, _check_proofs)
