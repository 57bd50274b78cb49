"""Grade a reader's answer to a coding problem, in the book's pages and in its notebooks."""

import ast
import math
import re
import reprlib
import traceback
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from numbers import Real
from typing import Any

CORRECT = "Correct."
FEWEST_CASES, FEWEST_MISTAKES = 3, 2

_FILE = "<your answer>"
_MISTAKE = re.compile(r"^(?P<right>.+?) => (?P<wrong>.*?)(?: +# +(?P<hint>.*))?$", re.MULTILINE)
_brief = reprlib.Repr()
_brief.maxother = _brief.maxstring = 200
_brief.maxlist = _brief.maxtuple = 12


@dataclass(frozen=True)
class Problem:
    """A function to write. An answer is right if it agrees with the solution on every case.

    In ``grader``, each bare expression is a case, and other statements prepare the cases. A line
    ``RIGHT => WRONG  # hint`` makes a likely wrong answer, by changing some text of the solution.

    >>> half = Problem(
    ...     starter="def half(x): return ...",
    ...     solution="def half(x): return x / 2",
    ...     grader="half(4)\\nhalf(3)\\nx / 2 => x // 2  # That rounds down.",
    ... )
    >>> print(half.grade("def half(x): return 0.5 * x"))
    Correct.
    >>> print(half.grade("def half(x): return int(x / 2)"))
    Not yet. half(3) gives 1, but it should give 1.5.
    Hint: That rounds down.
    """

    starter: str
    solution: str
    grader: str

    def grade(self, program: str, first_line: int = 1) -> str:
        """Run a reader's program, with names of its own, and say how it did."""
        names: dict[str, Any] = {"__name__": "__main__"}
        try:
            tree = ast.parse("\n" * (first_line - 1) + program, _FILE)
            if gaps := _gaps(tree):
                return f"Your turn: replace the ... on line {gaps[0]}, and run this again."
            exec(compile(tree, _FILE, "exec"), names)
        except SyntaxError as error:
            return f"Not yet. Python cannot read line {error.lineno}: {error.msg}."
        except (Exception, SystemExit) as error:
            return f"Not yet. Your program {_stops(error)}"
        if missing := [name for name in self._asked if not callable(names.get(name))]:
            return f"Not yet. The problem asks for a function called {missing[0]}."
        got = self._outcomes(names)
        for case, yours, ours in zip(self._cases, got, self._expected, strict=True):
            if not _agree(yours, ours):
                return "\nHint: ".join([_difference(case, yours, ours), *self._hints(got)][:2])
        return CORRECT

    def faults(self) -> Iterator[str]:
        """Whatever would let this problem say "Correct." too easily. The build asks."""
        try:
            stopped = [item for item in self._expected if isinstance(item, BaseException)]
        except Exception as error:
            stopped = [error]
        if stopped:
            yield f"with the solution, this grader {_stops(stopped[0])}"
            return
        if len(self._cases) < FEWEST_CASES or all(
            _agree(outcome, self._expected[0]) for outcome in self._expected
        ):
            yield f"a grader needs {FEWEST_CASES} cases or more, and their results must vary"
        if not self.grade(self.starter).startswith("Your turn"):
            yield "a starter leaves ... where the reader must write"
        if (said := self.grade(self.solution)) != CORRECT:
            yield f"the solution itself is told: {said}"
        mistakes = list(_MISTAKE.finditer(self.grader))
        if len(mistakes) < FEWEST_MISTAKES:
            yield f"a grader needs {FEWEST_MISTAKES} wrong answers or more: RIGHT => WRONG  # hint"
        for mistake in mistakes:
            if fault := self._fault_of(mistake):
                yield f"the wrong answer `{mistake['right']} => {mistake['wrong']}` {fault}"

    def _fault_of(self, mistake: re.Match[str]) -> str:
        if (count := self.solution.count(mistake["right"])) != 1:
            return f"must change one place of the solution, but matches {count}"
        if not mistake["hint"]:
            return "needs a hint, as a comment"
        outcomes = self._outcomes_with(mistake)
        if slips := [item for item in outcomes if isinstance(item, NameError | SyntaxError)]:
            return f"is no fair test, for it {_stops(slips[0])}"
        return "passes: add a case that it fails" if _agree(outcomes, self._expected) else ""

    @cached_property
    def _asked(self) -> list[str]:
        statements = ast.parse(self.starter).body
        return [item.name for item in statements if isinstance(item, ast.FunctionDef)]

    @cached_property
    def _steps(self) -> list[ast.stmt]:
        return ast.parse(_MISTAKE.sub("", self.grader)).body

    @cached_property
    def _cases(self) -> list[str]:
        source = _MISTAKE.sub("", self.grader)
        cases = (step for step in self._steps if isinstance(step, ast.Expr))
        return [ast.get_source_segment(source, case) or "" for case in cases]

    @cached_property
    def _solved(self) -> dict[str, Any]:
        return _names_of(self.solution)

    @cached_property
    def _expected(self) -> list[object]:
        return self._outcomes(self._solved)

    def _outcomes(self, answer: dict[str, Any]) -> list[object]:
        """Each case's value, or its error. Inputs are made afresh, in case an answer alters one."""
        names = {**self._solved, **{name: answer[name] for name in self._asked}}
        outcomes: list[object] = []
        for step in self._steps:
            try:
                with redirect_stdout(StringIO()):
                    if isinstance(step, ast.Expr):
                        outcomes.append(_plain(eval(ast.unparse(step), names)))
                    else:
                        exec(ast.unparse(step), names)
            except (Exception, SystemExit) as error:
                return outcomes + [error] * (len(self._cases) - len(outcomes))
        return outcomes

    def _outcomes_with(self, mistake: re.Match[str]) -> list[object]:
        # The solution's asserts would stop a wrong answer before the cases could.
        try:
            program = self.solution.replace(mistake["right"], mistake["wrong"])
            return self._outcomes(_names_of(program, has_asserts=False))
        except Exception as error:
            return [error] * len(self._cases)

    def _hints(self, outcomes: list[object]) -> Iterator[str]:
        """Of the wrong answers that behave just as this one does."""
        for mistake in _MISTAKE.finditer(self.grader):
            if _agree(outcomes, self._outcomes_with(mistake)):
                yield mistake["hint"]


def _names_of(program: str, has_asserts: bool = True) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        exec(compile(program, "<solution>", "exec", optimize=0 if has_asserts else 1), names)
    return names


def _plain(value: Any) -> Any:
    """Arrays, tuples and generators as lists, since an answer may fairly give any of them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | Iterator):
        return [_plain(item) for item in value]
    return value


def _agree(a: Any, b: Any) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_agree, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_agree(a[key], b[key]) for key in a)
    if isinstance(a, Real) and isinstance(b, Real):
        return a == b or math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-12)
    return type(a) is type(b) if isinstance(a, BaseException) else bool(a == b)


def _difference(case: str, yours: object, ours: object) -> str:
    if isinstance(yours, BaseException):
        return f"Not yet. {case} {_stops(yours)}"
    gives = "returns nothing" if yours is None else f"gives {_shown(yours)}"
    return f"Not yet. {case} {gives}, but it should give {_shown(ours)}."


def _shown(value: object) -> str:
    return re.sub(r"(?<![\w'])\d+\.\d{8,}", lambda x: f"{float(x[0]):.7g}", _brief.repr(value))


def _stops(error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == _FILE]
    place = f" on line {lines[-1]}" if lines else ""
    return f"stops{place} with {type(error).__name__}: {error}".removesuffix(": ")


def key_text(value: Any) -> str:
    """A drill's answer as the page stores it: a number, a list of numbers, or a string.

    >>> key_text(2 / 3), key_text((9, 3_000_000)), key_text("0110")
    ('0.666667', '9, 3000000', "'0110'")
    """
    value = _plain(value)
    if isinstance(value, list):
        return ", ".join(map(key_text, value))
    if isinstance(value, str):
        return repr(value)
    return str(int(value)) if float(value).is_integer() else f"{float(value):.6g}"


def _gaps(tree: ast.Module) -> list[int]:
    """The lines that still hold three dots. In an index, as in ``x[..., 0]``, those are meant."""
    indices = [node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
    meant = {part for index in indices for part in ast.walk(index)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return sorted(node.lineno for node in constants if node.value is ... and node not in meant)


def load_ipython_extension(shell: Any) -> None:
    """Add ``%%problem NAME``. IPython calls this for ``%load_ext nonvacuous.problems``."""

    def problem(name: str, cell: str) -> None:
        if not name:  # a problem with no grader
            shell.run_cell(cell)
        elif name not in shell.user_ns:
            print("Run the cell above this one first: it holds the grader.")
        else:
            print(shell.user_ns[name].grade(cell, first_line=2))

    shell.register_magic_function(problem, "cell")
