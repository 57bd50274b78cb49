"""``{define}`term <its meaning in a line>```: the one place where the book defines a term.

The meaning may end with ``; also: another name, a third``.
"""

from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole

from nonvacuous_sphinx.book import complain, facts
from nonvacuous_sphinx.numbers.claims import Reader


@dataclass(frozen=True)
class Term:
    """A glossary entry."""

    name: str
    meaning: str
    docname: str
    anchor: str
    aliases: tuple[str, ...] = ()


def term_anchor(name: str) -> str:
    """The same in the chapter and in the glossary."""
    return nodes.make_id(f"term-{name}")


def terms(env: BuildEnvironment) -> dict[str, Term]:
    """Every term of the book, by its name in lower case."""
    return {term.name.lower(): term for page in facts(env, "terms").values() for term in page}


class Define(ReferenceRole):
    """Shows the term in bold, and keeps its meaning for the glossary."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Refuse a second definition, and a meaning that the glossary could not check."""
        name = " ".join(self.title.split())
        meaning, _, others = " ".join(self.target.split()).partition("; also:")
        aliases = tuple(alias.strip() for alias in others.rstrip(".").split(",") if alias.strip())
        term = Term(name, meaning, self.env.docname, term_anchor(name), aliases)
        if not self.has_explicit_title:
            complain(f"write {{define}}`{name} <its meaning in a line>`", self.get_location())
        if "$" in meaning or Reader().in_text(meaning):
            complain(f"give {name!r} a meaning without formulas or figures", self.get_location())
        if earlier := terms(self.env).get(name.lower()):
            complain(f"{name!r} is also defined in {earlier.docname}", self.get_location())
        else:
            facts(self.env, "terms").setdefault(self.env.docname, []).append(term)
        return [nodes.strong("", name, ids=[term.anchor], classes=["defined-term"])], []


def setup(app: Sphinx) -> None:
    """Add the role."""
    app.add_role("define", Define())
