"""What needs a check, and what vouches for it. These pages are read without a build."""

from types import SimpleNamespace

import pytest

from nonvacuous_sphinx.numbers.claims import Reader
from nonvacuous_sphinx.numbers.typed_code import in_labels
from nonvacuous_sphinx.rules import readme

SETTINGS = {
    **{name: [] for name in ("number_names", "number_units")},
    **{"checked_package": "", "checked_arithmetic": False, "doctest_test_doctest_blocks": "yes"},
    "number_after_code": True,
}


def problems(prose, code="", **settings):
    text = f"{prose}\n\n<!-- checks\n{code}\n-->\n" if code else prose
    _, tally = readme.read(text, SimpleNamespace(**SETTINGS | settings))
    return [(problem.line, problem.message) for problem in tally.problems]


def printing(*lines):
    """Outputs are read and not run here, so one computation can stand for any."""
    return "\n".join(f">>> print(measure())\n{line}" for line in lines)


# Each: a passage, what its check prints, and a mistake.
MISTAKES = {
    "a last digit": ("It loses 3.55 bits.", "loses 3.55 bits", "3.55", "3.56"),
    "a swap": ("From 3.55 to 4.43.", "3.55 … 4.43", "3.55 to 4.43", "4.43 to 3.55"),
    "a swap of cells": ("|a|b|\n|-|-|\n|3.5|4.4|", "3.5 | 4.4", "3.5|4.4", "4.4|3.5"),
    "its neighbour": ("From 3.55 to 4.43.", "From 3.55 to 4.43", "3.55", "4.43"),
    "a unit": ("It loses 3.55 bits.", "3.55 bits", "bits", "nats"),
    "a percentage": ("It errs 35% more.", "35% more", "%", ""),
    "a scale": (
        "9 billion tokens, in 8 million documents.",
        "9 billion tokens, in 8 million documents",
        "8 million",
        "8 billion",
    ),
    "odds": ("About two in a billion.", "two in a billion", "billion", "million"),
    "words": ("It takes two minutes.", "takes 2 minutes", "two", "three"),
    "a small number": ("The rank is 4.", "rank is 4", "4", "5"),
    "a small number within": ("Rank 3 fits it.", "Rank 3 fits", "3", "4"),
    "a description": ("![A bar of three bits](bar.png)", "bar of 3 bits", "three", "four"),
    "a thousand things": ("It asks a thousand people.", "1,000 people", "thousand", "million"),
    "thin spaces": ("Of 10\u202f000 tosses.", "10,000 tosses", "10", "20"),
    "a verdict": (
        "The bound, 3.55, is far below the floor of 4.43.",
        "3.55, is far below the floor of 4.43",
        "below",
        "above",
    ),
    "an excess": ("It pays 0.5 bits a day more than that.", "0.5 bits a day more", "more", "less"),
    "a limit": ("It is at most 0.02.", "at most 0.02", "most", "least"),
    "a minus": ("It is $-1.386$.", "is -1.386", "-", ""),
    "a power": ("It is $2.06 \\times 10^{-9}$.", "2.06e-09", "-9", "-8"),
    "a formula": ("$\\frac{6.91}{1{,}000} = 0.007$", "6.91 / 1,000 = 0.007", "1{,}000", "2{,}000"),
    "a fraction": ("$\\tfrac18 \\times 10^2 = 12.5$", "1/8 × 10^2 = 12.5", "12.5", "1.25"),
    "a currency": ("It ends with €141.50.", "with €141.50", "€", "$"),
    "a small sum": ("It costs $5 a day.", "costs 5 dollars", "5", "6"),
    "a shell's comment": ("```sh\n# gives 12.12\nrun --n 30\n```", "gives 12.12", "12.12", "12.21"),
}


@pytest.mark.parametrize(("prose", "printed", "right", "wrong"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_caught_at_its_line(prose, printed, right, wrong):
    assert problems(prose), "it must need a check, and not merely allow one"
    assert problems(prose, printing(printed)) == []
    line = prose[: prose.index(right)].count("\n") + 1
    assert line in dict(problems(prose.replace(right, wrong, 1), printing(printed)))


def test_each_wrong_number_of_one_printed_line_is_reported():
    found = problems(
        "From 3.56\nto 4.44,\nor up to 5.1.", printing("From 3.55 to 4.43 … up to 5.2")
    )
    assert [line for line, _ in found] == [1, 2, 3]


def test_a_failure_shows_the_sentence_the_code_and_the_fix():
    ((_, message),) = problems(
        "Well. It holds 8 billion documents.", printing("holds 8 million documents")
    )
    assert message.splitlines()[:3] == [
        'the text says "8 billion" where its check does not',
        "    text: It holds 8 billion documents.",
        "    code: holds 8 million documents   (line 5)",
    ]
    assert "fix:  correct the text" in message


@pytest.mark.parametrize(
    ("prose", "printed", "message"),
    [
        ("It loses 3.55 bits.", ["3.55"], 'leaves out the unit "bits"'),
        ("So 3.55 is below 4.43.", ["3.55 … 4.43"], 'leaves out "below"'),
        ("It is 3.55, and again 3.55.", ["3.55"], 'no check vouches for "3.55"'),
        ("It is 3.55.", ["3.55", "some stale words"], "is not in the text"),
        ("First 3.55, then 4.43.", ["then 4.43", "First 3.55"], "in another order"),
    ],
)
def test_a_check_that_falls_short_is_told_how(prose, printed, message):
    assert any(message in text for _, text in problems(prose, printing(*printed)))


@pytest.mark.parametrize(
    "code",
    [
        ">>> 12.12\n12.12",
        '>>> print("is 12.12")\nis 12.12',
        '>>> print(f"is {12.12}")\nis 12.12',
        '>>> x = 12.12\n>>> print(f"is {x}")\nis 12.12',
        ">>> round(12.1234, 2)\n12.12",
        '>>> print(measure(), "is 12.12")\nIt is 12.12',
        ">>> measure()  # doctest: +SKIP\n12.12",
        ">>> measure()\n12.12...",
    ],
)
def test_these_vouch_for_nothing(code):
    assert 1 in dict(problems("It is 12.12.", code))


def test_a_power_of_ten_vouches_if_its_exponent_is_computed():
    code = '>>> print(f"is 10^{-k}")\nis 10^-6'
    assert problems("It is $10^{-6}$.", code) == []
    assert problems("It is $10^{-6}$.", code.replace("{-k}", "-6{k}"))


def test_a_verb_is_no_unit():
    assert problems("Beta(0.5, 0.5) piles weight at the ends.", printing("Beta(0.5, 0.5)")) == []


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("0.08 - 0.04 = 0.12", 'says "-" where its check says "+"'),
        ("0.08 / 0.04 = 0.12", 'says "/"'),
    ],
)
def test_a_wrong_sign_is_blamed_and_not_the_word_before(formula, message):
    ((_, found),) = problems(f"So ${formula}$.", printing("0.08 + 0.04 = 0.12"))
    assert message in found


@pytest.mark.parametrize(
    ("statement", "lines"),
    [
        ("height = 330  # given: the tower's operator, 2022", []),
        ("height = 330", [1]),
        ("height = 330  # given:", [4]),
        ("height = 330; pass  # given: a guide", [1, 4]),
    ],
)
def test_a_given_fact_is_declared_once_with_its_source(statement, lines):
    code = f'>>> {statement}\n>>> print(f"{{height}} metres … {{height}}")\n330 metres … 330'
    prose = "It is 330 metres tall, and you climb all 330."
    assert [line for line, _ in problems(prose, code)] == lines
    assert 1 in dict(problems(prose.replace("all 330", "all 303"), code))


def test_a_verdict_must_be_computed():
    code = '>>> a, b = f(), g()\n>>> print(f"{a} is below {b}")\n3.55 is below 4.43'
    assert "typed in its check" in problems("So 3.55 is below 4.43.", code)[0][1]
    assert problems("So 3.55 is below 4.43.", code.replace("below", "{compared(a, b)}", 1)) == []


def test_arithmetic_and_its_inputs_vouch_unless_a_package_must():
    code = '>>> bits = 10\n>>> print(f"{bits} bits name {2**bits:,}")\n10 bits name 1,024'
    prose, lenient = "So 10 bits name 1,024 things.", {"checked_arithmetic": True}
    assert problems(prose, code) == []
    assert "typed in its check" in problems(prose, code, checked_package="ours")[0][1]
    assert "uses ours" in problems(prose, code, checked_package="ours", **lenient)[0][1]
    used = ">>> from ours import BITS\n" + code.replace("= 10", "= BITS")
    assert problems(prose, used, checked_package="ours") == []


def test_a_check_vouches_only_for_the_text_since_the_last():
    first = f"It is 3.55.\n\n<!-- checks\n{printing('It is')}\n-->\n\nMore."
    assert 1 in dict(problems(first, printing("3.55")))


def test_a_comment_may_not_contradict_its_code():
    code = ">>> nats = price(16 * m)  # 16 bits name a token"
    assert problems("Words.", code) == []
    assert "this comment says 14" in problems("Words.", code.replace("# 16", "# 14"))[0][1]


@pytest.mark.parametrize(
    "prose",
    [
        "GPT-2, Top-100, §4.1, Eq. 3, Table 12, E19, Lotfi et al. (2024), in 1963, `0110`.",
        "On 15 March 2024, March 15, 2024, or 2024-03-15, at 10:30. Copyright 2019-2024.",
        "The 1990s, the 21st century, PEP 484, doi:10.1000/182, numpy 1.26.4, pp. 12-15, Week 11.",
        "![Three bars and 2 arrows](bars.png)",
        "There are three obstacles, and fifteen papers, each between 0 and 1.",
        "It pays $k \\ln 2$ nats, or $2M/L$, or $2k$, or $\\sqrt{x_{12}/(2m)}$.",
        "The table below has more rows than columns.",
        "Make a 2D array. Solve a 2nd order ODE. Drive Route 66. Product 2 sells well.",
        "See Lotfi et al., 2024, Hall [1978], (Hall 1978a), or his 1963 paper.",
    ],
)
def test_names_counting_words_and_algebra_need_no_check(prose):
    assert problems(prose) == []


@pytest.mark.parametrize(
    ("label", "is_typed"),
    [
        *(('"182 entries"', True), ('"Top-10 error"', True), ('"10,000"', True), ('"0.01"', True)),
        *(('f"{0.95:.0%}"', True), ('f"{1 - 0.05}"', True), ('f"{1 - delta:.0%}"', False)),
        *(('f"{n:,.2f} entries"', False), ('"0110"', False), ('"GPT-2", color="0.25"', False)),
    ],
)
def test_a_label_types_no_number(label, is_typed):
    assert bool(list(in_labels(f"axes.text(250, 0.9, {label})", Reader()))) == is_typed
