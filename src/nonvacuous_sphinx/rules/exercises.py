"""What a chapter holds beside its prose: goals, exercises and answers, a summary, sources."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import find
from nonvacuous_sphinx.folds import fold
from nonvacuous_sphinx.pages.generated import placeholder

TITLES = {
    "goals": "After this chapter you can",
    "drill": "Try it",
    "problems": "More problems",  # holds each {problem} and its answer
    "answer": "Answer",  # to the exercise just before it
    "remember": "Remember",  # the few lines that close the main text
    "reading": "Sources and further reading",
}
FOLDED = ("deeper", "problems", "answer")
PROBLEM_KINDS = ("compute", "prove", "code")


class Block(SphinxDirective):
    """Content under a heading. The directive's name is its class."""

    has_content = True

    def heading(self) -> list[nodes.Node]:
        """What stands above the content."""
        return [nodes.Text(TITLES[self.name.lower()])]

    def body(self) -> list[nodes.Node]:
        """The content."""
        return self.parse_content_to_nodes()

    def run(self) -> list[nodes.Node]:
        """Put the two together."""
        self.assert_has_content()
        block: nodes.Element
        if self.name in FOLDED:
            block = fold(self.heading(), self.body(), self.name)
        else:
            heading = nodes.rubric("", "", *self.heading())
            block = nodes.container("", heading, *self.body(), classes=[self.name])
            block["arguments"] = self.arguments
        self.set_source_info(block)
        return [block]


class Goals(Block):
    """``{goals}``: what the reader will be able to do, and how long that takes."""

    def body(self) -> list[nodes.Node]:
        """Goals claim nothing, so they need no tag."""
        content = super().body()
        for paragraph in (item for node in content for item in find(node, nodes.paragraph)):
            paragraph["needs_no_tag"] = True
        return [*content, placeholder("route line")]


class Deeper(Block):
    """``{deeper} Title``: a folded block, for a proof, a side road or small print."""

    required_arguments = 1
    final_argument_whitespace = True

    def heading(self) -> list[nodes.Node]:
        """It may hold a formula."""
        return self.parse_inline(self.arguments[0], lineno=self.lineno)[0]


class Drill(Block):
    """``{drill}``: a minute's work. ``{drill} words`` is answered in words, not with a value."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Note how it is answered."""
        if self.arguments not in ([], ["words"]):
            raise self.error(f"write {{drill}} or {{drill}} words, not {self.arguments[0]!r}")
        return super().run()


class Question(Block):
    """``{question}``: one of the self-test's three."""

    def heading(self) -> list[nodes.Node]:
        """Number it."""
        return [nodes.Text(f"Question {self.env.new_serialno('question') + 1}")]


class Problem(Block):
    """``{problem} compute``, or ``prove``, or ``code``."""

    required_arguments = 1

    def heading(self) -> list[nodes.Node]:
        """Number it, and say what kind of work it asks for."""
        (kind,) = self.arguments
        if kind not in PROBLEM_KINDS:
            raise self.error(f"a problem's kind is one of {', '.join(PROBLEM_KINDS)}, not {kind!r}")
        number = nodes.Text(f"Problem {self.env.new_serialno('problem') + 1} ")
        return [number, nodes.inline("", f"({kind})", classes=["kind"])]


def setup(app: Sphinx) -> None:
    """Add the directives."""
    for name in ("problems", "answer", "remember", "reading"):
        app.add_directive(name, Block)
    for block in (Goals, Deeper, Drill, Question, Problem):
        app.add_directive(block.__name__.lower(), block)
