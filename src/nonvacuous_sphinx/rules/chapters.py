"""The shape of a chapter: eight sections, folded depth, exercises with answers, drawings."""

from itertools import pairwise

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import ancestors, chapters, complain, find, inside, on_page

SECTIONS = [
    "The problem this chapter solves",
    "Intuition",
    "Precise definition",
    "Worked example with real numbers",
    "Going deeper",
    "Common misconceptions",
    "Self-test",
    "Code for this chapter",
]
QUESTIONS = 3
FEWEST_DRAWINGS = 3
BLOCKS = ("goals", "drill", "remember", "problems", "reading", "chapter-code")
LAST_IN = {"remember": "Common misconceptions", "problems": "Self-test", "reading": SECTIONS[-1]}


def _blocks(root: nodes.Element, *names: str) -> list[nodes.container]:
    return [node for node in find(root, nodes.container) if set(names) & set(node["classes"])]


def _is_last(block: nodes.Element, section: nodes.Element) -> bool:
    """Only a folded check of its numbers may follow it."""
    shown = [child for child in section.children if "checks" not in child["classes"]]  # type: ignore[index]
    last = shown[-1]
    return _is_last(block, last) if isinstance(last, nodes.section) else last is block


def _check_exercises(page: nodes.document) -> None:
    found = _blocks(page, "question", "drill", "problem", "answer")
    for block, following in pairwise([*found, nodes.container()]):
        name = block["classes"][0]
        if name in ("drill", "problem") and "answer" not in following["classes"]:
            complain(f"this {{{name}}} must be followed by its {{answer}}", block)
        if name == "problem" and not inside(block, "problems"):
            complain("a {problem} belongs in the {problems} fold", block)


def _check_parts(top: nodes.Element) -> None:
    for name in BLOCKS:
        if not _blocks(top, name):
            complain(f"this chapter needs a {{{name}}} block", top)
    for block in _blocks(top, "goals"):
        if block.parent is not top:
            complain("{goals} belongs after the opening question, before the sections", block)
    drawings = len(find(top, nodes.figure))
    if drawings < FEWEST_DRAWINGS:
        complain(f"this chapter needs a {{drawing}}: it has {drawings} of {FEWEST_DRAWINGS}", top)


def _check_places(top: nodes.Element, sections: dict[str, nodes.section]) -> None:
    """What belongs in a missing section is sought in the whole page, to report all at once."""
    deeper, self_test = (sections.get(name, top) for name in ("Going deeper", "Self-test"))
    if not _blocks(deeper, "deeper"):
        complain('"Going deeper" needs a {deeper} block', deeper)
    asked = _blocks(self_test, "question", "drill", "answer")
    kinds = " ".join(_kind(block) for block in asked if not inside(block, "problems"))
    if kinds.replace("drill answer", "").split() != ["question", "answer"] * QUESTIONS:
        message = "the self-test needs three {question} blocks, each followed by its {answer}"
        complain(message, self_test)
    for block in _blocks(top, "chapter-code"):
        if sections.get(SECTIONS[-1], top) not in ancestors(block):
            complain(f'{{chapter-code}} belongs in "{SECTIONS[-1]}"', block)
    for name, heading in LAST_IN.items():
        for block in _blocks(top, name) if heading in sections else []:
            if not _is_last(block, sections[heading]):
                complain(f'{{{name}}} must be the last thing in "{heading}"', block)
    example = sections.get("Worked example with real numbers")
    for part in top[: top.index(example)] if example else []:
        for box in find(part, nodes.admonition):
            if "erratum" in box["classes"]:
                complain("this erratum holds up the reader: put it after the worked example", box)


def _kind(block: nodes.Element) -> str:
    return next(name for name in ("question", "drill", "answer") if name in block["classes"])


def _check(env: BuildEnvironment, page: nodes.document) -> None:
    _check_exercises(page)
    if env.docname not in chapters(env):
        return
    top = next(page.findall(nodes.section), page)
    found = [child for child in top.children if isinstance(child, nodes.section)]
    headings = [section[0].astext() for section in found]
    if headings != SECTIONS:
        missing = [f'"{heading}"' for heading in SECTIONS if heading not in headings]
        problem = f"lacks {', '.join(missing)}" if missing else "has other or misplaced sections"
        complain(f"this chapter {problem}; the order is: {'; '.join(SECTIONS)}", top)
    _check_parts(top)
    _check_places(top, dict(zip(headings, found, strict=True)))


def setup(app: Sphinx) -> None:
    """Add the rule."""
    on_page(app, _check)
