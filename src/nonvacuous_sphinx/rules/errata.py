"""An erratum is one file in ``errata/``, from which come its page, its box and the log."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective, SphinxRole

from nonvacuous_sphinx.book import complain, facts, on_page, page_name
from nonvacuous_sphinx.folds import fold
from nonvacuous_sphinx.pages.generated import fill, link, page_label, placeholder
from nonvacuous_sphinx.pages.listings import joined
from nonvacuous_sphinx.rules.provenance import unknown_places

KINDS = ("slip", "ambiguity", "overstated claim", "released code", "changes a bound", "withdrawn")
PARTS = ["What it says", "Corrected reading", "What changes in the results", "Why"]
LAYOUT = re.compile(r"---\n(.*?)\n---\s+# (E\d+): ([^\n]+)\s+(## .*)", re.DOTALL)


@dataclass(frozen=True)
class Erratum:
    """The contents of one file."""

    number: str
    title: str
    where: str
    kind: str
    parts: dict[str, str]
    changes: str = ""
    """One short line, or "nothing". Empty if the file does not say."""

    @property
    def why_folded(self) -> str:
        """Why a chapter shows it as one folded line; empty if it shows it open."""
        if self.kind == "withdrawn":
            return "withdrawn"
        if self.changes == "nothing":
            return "changes nothing"
        return "in the released code" if self.kind == "released code" else ""

    @property
    def change_in_brief(self) -> str:
        """As a sentence."""
        return f"What changes: {self.changes}."


def read(env: BuildEnvironment, number: str) -> Erratum:
    """Read ``errata/NUMBER.md``, or raise a ValueError that says what is wrong with it."""
    path = Path(env.srcdir, "errata", f"{number}.md")
    if not re.fullmatch(r"E\d\d+", number) or not path.exists():
        raise ValueError(f"unknown erratum {number}: there is no errata/{number}.md")
    layout = LAYOUT.fullmatch(path.read_text(env.config.source_encoding))
    if layout is None or layout[2] != number:
        raise ValueError(f"{number} must open with front matter and then '# {number}: title'")
    try:
        fields = dict(yaml.safe_load(layout[1]))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise ValueError(f"{number}'s front matter needs lines 'name: value': {error}") from error
    where, kind = str(fields.get("where", "")), fields.get("kind")
    if kind not in KINDS:
        raise ValueError(f"{number} needs a 'kind:', one of {', '.join(KINDS)}")
    if not where or (kind not in ("released code", "withdrawn") and unknown_places(env, where)):
        raise ValueError(f"{number} needs a 'where:' that the paper has, not {where!r}")
    pieces = re.split(r"(?m)^## (.*)\n", layout[4])[1:]
    if pieces[::2] != PARTS:
        raise ValueError(f"{number} needs these headings, in order: {'; '.join(PARTS)}")
    changes = str(fields.get("changes") or "").strip().rstrip(".")
    if re.search(r"[\d$]", changes):
        raise ValueError(f"{number}: write 'changes:' without figures, since no check covers it")
    changes = "nothing" if changes.lower() == "nothing" else changes
    parts = dict(zip(PARTS, pieces[1::2], strict=True))
    return Erratum(number, layout[3], where, kind, parts, changes)


def log_anchor(number: str) -> str:
    """Of an erratum's entry in the log."""
    return f"log-{number.lower()}"


class ErratumBox(SphinxDirective):
    """``{erratum} E01``: the yellow box."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Show the file's parts, with its reasoning folded. A minor one is folded whole."""
        try:
            erratum = read(self.env, self.arguments[0])
        except ValueError as error:
            raise self.error(str(error)) from error
        docname = f"errata/{erratum.number}"
        self.env.note_dependency(self.env.doc2path(docname))
        facts(self.env, "erratum boxes").setdefault(self.env.docname, []).append(erratum.number)
        box = nodes.admonition(classes=["erratum"], ids=[f"erratum-{erratum.number.lower()}"])
        box["excerpt"] = True  # its numbers are checked on the erratum's own page
        self.set_source_info(box)
        title = f"Paper erratum {erratum.number}: {erratum.title}"
        content: list[nodes.Node] = []
        for heading, text in erratum.parts.items():
            part = self.parse_text_to_nodes(text)
            if heading == "Why":
                content += [fold([nodes.Text(heading)], part, "why")]
            else:
                content += [nodes.container("", nodes.rubric("", heading), *part, classes=["part"])]
        footer = nodes.paragraph(classes=["erratum-footer"], needs_no_tag=True)
        footer += [
            nodes.Text(f"{_summary(erratum)} "),
            placeholder("in log", target=erratum.number),
        ]
        heading_nodes = self.parse_inline(title, lineno=self.lineno)[0]
        if verdict := erratum.why_folded:
            heading_nodes += [nodes.Text(" "), nodes.inline("", f"({verdict})", classes=["kind"])]
            box["classes"] += ["minor", "harmless"] if erratum.changes == "nothing" else ["minor"]
            box += fold(heading_nodes, [*content, footer], "erratum-line")
        else:
            box += [nodes.title("", "", *heading_nodes), *content, footer]
        return [box]


class ErratumReference(SphinxRole):
    """``{erratum}`E01```: a link to its page."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Refuse a number that has no file."""
        if f"errata/{self.text}" not in self.env.found_docs:
            complain(f"unknown erratum {self.text}", self.get_location())
            return [nodes.Text(self.text)], []
        return [placeholder("erratum", target=self.text)], []


def _summary(erratum: Erratum) -> str:
    return f"Where: {erratum.where}. Kind: {erratum.kind}. Not confirmed by the authors."


def _note_page(env: BuildEnvironment, page: nodes.document) -> None:
    if env.docname.startswith("errata/") and page_name(env.docname) != "index":
        try:
            facts(env, "errata")[env.docname] = read(env, page_name(env.docname))
        except ValueError as error:
            complain(str(error), env.docname)
        else:
            next(page.findall(nodes.section)).insert(1, placeholder("erratum summary"))


def boxes(app: Sphinx, docname: str, number: str) -> list[nodes.Node]:
    """Links to the pages that show this erratum."""
    return joined(
        link(app, docname, page, page_label(app.env, page), f"erratum-{number.lower()}")
        for page, numbers in facts(app.env, "erratum boxes").items()
        if number in numbers
    )


def _link(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    return [link(app, docname, f"errata/{node['target']}", node["target"])]


def _link_to_log(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    number, logs = node["target"], list(facts(app.env, "errata-log"))
    # In print the entry itself is wanted, since only it gives the reasoning.
    is_listed = logs and app.builder.format == "html"
    page, anchor = (logs[0], log_anchor(number)) if is_listed else (f"errata/{number}", "")
    return [link(app, docname, page, f"{number} in the log", anchor), nodes.Text(".")]


def _page_summary(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    erratum = facts(app.env, "errata")[docname]
    change = f"{erratum.change_in_brief} " if erratum.changes else ""
    line = nodes.paragraph("", change + _summary(erratum), classes=["erratum-footer"])
    if shown := boxes(app, docname, erratum.number):
        line += [nodes.Text(" Shown in "), *shown, nodes.Text(".")]
    return [line]


def _check_each_is_shown(app: Sphinx, env: BuildEnvironment) -> None:
    shown = {number for numbers in facts(env, "erratum boxes").values() for number in numbers}
    for docname, erratum in facts(env, "errata").items():
        is_due = erratum.kind != "withdrawn" and not app.config.only_pages
        if is_due and erratum.number not in shown:
            complain(f"no page shows {erratum.number} in an {{erratum}} box", docname)


def setup(app: Sphinx) -> None:
    """Add the box and the reference."""
    app.add_directive("erratum", ErratumBox)
    app.add_role("erratum", ErratumReference())
    on_page(app, _note_page)
    fill(app, "erratum", _link)
    fill(app, "erratum summary", _page_summary)
    fill(app, "in log", _link_to_log)
    app.connect("env-check-consistency", _check_each_is_shown)
