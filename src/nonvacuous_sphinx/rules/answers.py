"""What lets the page mark an exercise: a ``{key}`` for a value, and a ``{grader}`` for code.

This module reads their text. ``running.py`` runs them, in ``make doctest``.
"""

import ast
import doctest
import math
from dataclasses import dataclass
from itertools import pairwise

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import chapters, complain, find, on_page
from nonvacuous_sphinx.doctests import note_program
from nonvacuous_sphinx.numbers import passages
from nonvacuous_sphinx.numbers.blocks import checks, examples_in
from nonvacuous_sphinx.numbers.tokens import half_step, numbers_in, tokens

EXERCISES = ("drill", "question", "problem")
CLOSEST_MISTAKE = 0.01  # any nearer, and a reader who rounds could not be told which they had

Value = str | list[float]


class hidden_code(nodes.comment):
    """A key or a grader, which no output shows."""


@dataclass(frozen=True)
class Key:
    """One value that an exercise asks for."""

    label: str
    right: Value
    mistakes: list[tuple[Value, str]]
    """Each with its hint."""


class HiddenCode(SphinxDirective):
    """``{key} LABEL`` and ``{grader}``."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        """Refuse a key that holds anything but values."""
        if self.name == "key":
            try:
                for example in examples_in("\n".join(self.content)):
                    ast.parse(example.source, mode="eval")
            except (SyntaxError, ValueError) as error:
                raise self.error("a {key} holds lines `>>> EXPRESSION  # hint`") from error
        node = hidden_code(block=note_program(self), label=" ".join(self.arguments))
        self.set_source_info(node)
        return [node]


def exercises(page: nodes.Element) -> list[tuple[nodes.container, nodes.container]]:
    """Each exercise of a page, with its answer."""
    found = [
        node for node in find(page, nodes.container) if {*EXERCISES, "answer"} & {*node["classes"]}
    ]
    pairs = pairwise(found)
    return [(a, b) for a, b in pairs if "answer" not in a["classes"] and "answer" in b["classes"]]


def _value(example: doctest.Example) -> Value:
    value = ast.literal_eval(example.want.strip())
    if isinstance(value, str):
        return value
    return [float(item) for item in (value if isinstance(value, tuple) else [value])]


def _parts(example: doctest.Example) -> tuple[str, str]:
    """Its code and its hint."""
    code, _, hint = example.source.partition("  # ")
    return code, hint.strip()


def _prose(*blocks: nodes.Element) -> str:
    read = (item for block in blocks for item in passages.read(block))
    return " ¶ ".join(item.text for item in read if isinstance(item, passages.Passage))


def _shows(text: str, value: Value) -> bool:
    """Whether the text has this value: rounded, as a percentage, or as a fraction."""
    if isinstance(value, str):
        return value.lower().replace(" ", "") in text.lower().replace(" ", "")
    numbers = numbers_in(text)
    shown = [(float(n / by), float(half_step(n) / by)) for n in numbers for by in (1, 100)]
    shown += [(float(a / b), 0) for a, b in pairwise(numbers) if b]
    return all(
        any(abs(x - near) <= min(step, abs(x) / 10) + abs(x) / 1e5 for near, step in shown)
        for x in value
    )


def _is_close(a: Value, b: Value) -> bool:
    if isinstance(a, str) or isinstance(b, str) or len(a) != len(b):
        return a == b
    return all(math.isclose(x, y, rel_tol=CLOSEST_MISTAKE) for x, y in zip(a, b, strict=True))


def _read_key(node: hidden_code, exercise: nodes.Element, answer: nodes.Element) -> list[Key]:
    examples: list[doctest.Example] = node["block"].examples
    try:
        right, *wrong = map(_value, examples)
    except (SyntaxError, TypeError, ValueError):
        complain("this key lacks a value: run `make fill PAGE=NAME`", node)
        return []
    (code, _), *mistakes = map(_parts, examples)
    if all(isinstance(part, ast.Constant) for part in ast.walk(ast.parse(code)) if _is_term(part)):
        complain(f"this key's value is typed, not computed: {code.strip()}", node)
    if not _shows(_prose(answer), right):
        complain(f"the answer's text does not show its key's {examples[0].want.strip()}", node)
    if not mistakes:
        complain("this key needs a likely mistake: `>>> WHAT IT GIVES  # hint`", node)
    known = numbers_in(_prose(exercise, answer))
    for value, (code, hint) in zip(wrong, mistakes, strict=True):
        if not hint:
            complain(f"this mistake needs a hint, after two spaces and a #: {code.strip()}", node)
        if _is_close(value, right):
            complain(f"this mistake gives the right answer, or nearly: {code.strip()}", node)
    for code, text in [("", node["label"]), *mistakes]:
        for token in tokens(text):
            if token.kind == "digits" and token.key not in known + numbers_in(code):
                complain(f"nothing checks the {text[token.start : token.end]} in: {text}", node)
    hints = [hint for _, hint in mistakes]
    return [Key(node["label"], right, list(zip(wrong, hints, strict=True)))]


def _is_term(node: ast.AST) -> bool:
    """A value or a calculation, and not the brackets or the sign around one."""
    return isinstance(node, ast.expr) and not isinstance(node, ast.Tuple | ast.List | ast.UnaryOp)


def _program(block: nodes.Element, kind: str) -> nodes.literal_block | None:
    return next((box for box in find(block, nodes.literal_block) if kind in box["classes"]), None)


def _lack(exercise: nodes.Element, answer: nodes.Element) -> str:
    """What an exercise with no key or grader should have."""
    arguments: list[str] = exercise.get("arguments", [])
    if "code" in arguments:
        return "this problem needs a {starter}, and its answer a {solution} and a {grader}"
    if "compute" in arguments:
        return "this problem's answer needs a {key}"
    if "drill" in exercise["classes"] and not arguments and find(answer, checks):
        return "this drill's answer needs a {key}; or, if it asks for no value, write {drill} words"
    return ""


def _mark(env: BuildEnvironment, page: nodes.document) -> None:
    """Give each exercise its ``keys``, and each starter its ``problem``."""
    is_required = env.config.marked_exercises and env.docname in chapters(env)
    unclaimed = {id(node): node for node in find(page, hidden_code)}
    for exercise, answer in exercises(page):
        hidden = [unclaimed.pop(id(node)) for node in find(answer, hidden_code)]
        keys = [node for node in hidden if node["block"].kind == "key"]
        graders = [node["block"].text for node in hidden if node["block"].kind == "grader"]
        exercise["keys"] = [key for node in keys for key in _read_key(node, exercise, answer)]
        starter, solution = _program(exercise, "starter"), _program(answer, "solution")
        if starter and solution and graders:
            texts = {"starter": starter.astext(), "solution": solution.astext()}
            starter["problem"] = {**texts, "grader": graders[0]}
            starter["problem_name"] = f"problem_{exercise[0].astext().split()[1]}"
        elif is_required and not keys and (lack := _lack(exercise, answer)):
            complain(lack, exercise)
    for node in unclaimed.values():
        complain(f"a {{{node['block'].kind}}} belongs in an exercise's {{answer}}", node)
    for node in find(page, hidden_code):
        node.parent.remove(node)


def setup(app: Sphinx) -> None:
    """Add the directives, and the setting by which every exercise must have one."""
    app.add_directive("key", HiddenCode)
    app.add_directive("grader", HiddenCode)
    app.add_config_value("marked_exercises", False, "env")
    on_page(app, _mark, priority=150)
