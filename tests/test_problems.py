"""What a reader is told about an answer to a coding problem."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from nonvacuous.problems import Problem, load_ipython_extension

MEAN = Problem(
    starter="def mean(xs):\n    return ...",
    solution="def mean(xs):\n    return sum(xs) / len(xs)\n\nassert mean([1]) == 1",
    grader="""odd = [1, 2, 6]
mean(odd)
mean(odd[:2])
mean([0.1, 0.2, 0.4])

/ len(xs) => / 2  # Not every list holds two numbers.
sum(xs) / => sum(xs) //  # That rounds down.""",
)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return sum(x / len(xs) for x in xs)", "Correct."),
        ("import numpy; return numpy.mean(xs)", "Correct."),
        ("return ...", "Your turn: replace the ... on line 2, and run this again."),
        ("return 3", "Not yet. mean(odd[:2]) gives 3, but it should give 1.5."),
        ("sum(xs) / len(xs)", "Not yet. mean(odd) returns nothing, but it should give 3.0."),
        ("return [3]", "Not yet. mean(odd) gives [3], but it should give 3.0."),
        ("return float('nan')", "Not yet. mean(odd) gives nan, but it should give 3.0."),
        (
            "return 0.5 * sum(xs)",
            "Not yet. mean(odd) gives 4.5, but it should give 3.0.\n"
            "Hint: Not every list holds two numbers.",
        ),
        ("return y", "Not yet. mean(odd) stops on line 2 with NameError: name 'y' is not defined"),
        ("raise SystemExit", "Not yet. mean(odd) stops on line 2 with SystemExit"),
        ("return /", "Not yet. Python cannot read line 2: invalid syntax."),
    ],
)
def test_an_answer_is_held_to_the_solution_on_every_case(body, said):
    assert MEAN.grade(f"def mean(xs):\n    {body}") == said


def test_an_answer_cannot_pass_by_leaving_the_function_out_or_spoiling_an_input():
    assert "a function called mean" in MEAN.grade("def average(xs): return 1")
    assert MEAN.grade("def mean(xs):\n    xs.clear()") != "Correct."
    assert MEAN.grade(MEAN.solution) == "Correct."


def test_dots_in_an_index_are_no_gap():
    answer = "import numpy\ndef mean(xs): return numpy.mean([xs], axis=1)[..., 0]"
    assert MEAN.grade(answer) == "Correct."


def test_one_answer_leaves_no_names_for_the_next():
    assert MEAN.grade("count = len\ndef mean(xs): return sum(xs) / count(xs)") == "Correct."
    assert "NameError" in MEAN.grade("def mean(xs): return sum(xs) / count(xs)")


def test_a_cell_is_graded_at_its_own_lines_or_just_run_if_it_names_no_grader(capsys):
    shell = Mock(user_ns={"problem_1": MEAN})
    load_ipython_extension(shell)
    magic = shell.register_magic_function.call_args.args[0]
    magic("problem_1", MEAN.starter)
    assert "replace the ... on line 3" in capsys.readouterr().out
    magic("problem_2", MEAN.starter)
    assert "Run the cell above" in capsys.readouterr().out
    magic("", "assert 2 + 2 == 4")
    shell.run_cell.assert_called_once_with("assert 2 + 2 == 4")


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("/ 2 ", "/ len(xs[:]) ", "passes: add a case"),
        ("/ 2 ", "/ size ", "is no fair test"),
        ("/ len(xs) =>", "xs =>", "must change one place of the solution, but matches 3"),
        ("  # That rounds down.", "", "needs a hint"),
        ("sum(xs) / => sum(xs) //", "", "needs 2 wrong answers"),
        ("mean(odd)\n", "", "needs 3 cases"),
        ("odd[:2]", "[]", "stops with ZeroDivisionError"),
    ],
)
def test_a_grader_that_is_too_easy_is_refused(right, wrong, fault):
    assert list(MEAN.faults()) == []
    (found,) = replace(MEAN, grader=MEAN.grader.replace(right, wrong)).faults()
    assert fault in found
