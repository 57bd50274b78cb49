"""Figures for "The question"."""

from fractions import Fraction
from itertools import product

import numpy as np
from matplotlib.figure import Figure

from nonvacuous import paper
from nonvacuous.arrays import Floats, Integers
from nonvacuous.audit import figure1
from nonvacuous.bounds import guessing, smoothing
from nonvacuous.bounds.risk import Bound
from nonvacuous.foundations import coins
from nonvacuous.foundations.information import surprise_bits
from nonvacuous.toys import exam, weather
from nonvacuous_sphinx.pictures import pictograms, tokens
from nonvacuous_sphinx.pictures.kit import (
    CHANCE,
    COMPLEXITY,
    LOSS,
    PICKED,
    PLAIN,
    SUBSAMPLE,
    Canvas,
)

GUESS_BITS = guessing.bits_per_token(paper.VOCAB_SIZE)


def forecast(figure: Figure, crow: list[str], place: int, chance: float) -> None:
    """Text goes in, and a probability for every token comes out."""
    canvas = Canvas(figure, 176)
    last = tokens.passage(canvas, 8, crow[place - 9 : place], x=12)[-1]
    canvas.box(last.right[0] + 4, last.y - 2, 40, 20, "?", PICKED, dashed=True)
    pictograms.icon(canvas, "robot", 180, 68, 44)
    canvas.text(208, 70, "GPT-2", align="left")
    canvas.arrow((180, 28), (180, 46))
    canvas.arrow((180, 90), (180, 108))
    first = canvas.bar(10, 110, [(chance, CHANCE, f"{chance:.0%}")], 340, height=36)[0]
    rest = [(1 - chance, CHANCE, f"{1 - chance:.0%}")]
    others = canvas.bar(first.right[0], 110, rest, 340, height=36, fill="faint")[0]
    canvas.text(first.centre[0], 160, f"“{crow[place].strip()}”")
    canvas.text(others.centre[0], 160, "all other tokens")


def reading(figure: Figure, crow: list[str], place: int, surprises: Floats) -> None:
    """GPT-2's surprise at each token, as far as the end of the ringed one's sentence."""
    end = crow.index(".", place) + 1
    top = tokens.height(crow[:end]) + 8
    canvas = Canvas(figure, top + 20)
    tokens.passage(canvas, 3, crow[:end], surprises[:end], picked=[place])
    tokens.shade_key(canvas, top)


def surprise(figure: Figure) -> None:
    """Each halving of the probability adds a bit."""
    canvas = Canvas(figure, 214)
    canvas.text(72, 18, "probability given\nto the true token", CHANCE)
    canvas.text(240, 18, "surprise", LOSS)
    for halvings in range(4):
        y, chance = 44 + 42 * halvings, Fraction(1, 2**halvings)
        canvas.box(30, y, 36, 36, colour=CHANCE, fill="none", corner=0)
        width, height = 36 / 2 ** ((halvings + 1) // 2), 36 / 2 ** (halvings // 2)
        canvas.box(30, y, width, height, colour=CHANCE, fill="strong", corner=0)
        canvas.text(96, y + 18, f"{chance}")
        canvas.arrow((122, y + 18), (152, y + 18))
        bits = round(surprise_bits(float(chance)))
        canvas.bar(162, y + 7, [(1, LOSS, "")] * bits, 44, height=22)
        name = {0: "none", 1: f"{bits} bit"}.get(bits, f"{bits} bits")
        canvas.text(168 + 44 * bits, y + 18, name, align="left")


def seen_and_unseen(figure: Figure) -> None:
    """The loss that we can measure, and the one that we want."""
    canvas = Canvas(figure, 196)
    source = canvas.box(95, 4, 170, 30, "a source of documents", fill="faint", corner=15)
    for x, seen, name, loss in (
        (88, True, "the training data", "training loss:\nwe can measure it"),
        (272, False, "all that it could give", "true loss:\nwe want to know it"),
    ):
        canvas.arrow(source.at(0.3 if seen else 0.7, 1), (x, 56))
        for left in range(-42, 42, 31) if seen else range(-80, 50, 28):
            colour, sheets = (PICKED, 1) if seen else (PLAIN, 3)
            pictograms.page(canvas, x + left, 68, 22, 30, colour=colour, sheets=sheets)
        canvas.text(x, 112, name)
        canvas.arrow((x, 123), (x, 145))
        fill = "light" if seen else "none"
        canvas.box(x - 76, 146, 152, 44, loss, LOSS, fill=fill, dashed=not seen)


def card(figure: Figure) -> None:
    """All that the student knows must pass through a small card."""
    canvas = Canvas(figure, 176)
    for x, who, name in (
        (53, "student", "the student\nstudies the book"),
        (307, "person", "a stranger\nanswers it all"),
    ):
        pictograms.page(canvas, x - 36, 24, 56, 70, sheets=6)
        pictograms.icon(canvas, who, x, 118, 36)
        canvas.text(x, 156, name)
    canvas.shape([(96, 6), (150, 38), (150, 72), (96, 100)], COMPLEXITY, fill="faint")
    canvas.shape([(268, 6), (212, 38), (212, 72), (268, 100)], COMPLEXITY, fill="faint")
    small = pictograms.card(canvas, 150, 35, 62, 40)
    canvas.arrow((106, 55), small.left)
    canvas.arrow(small.right, (262, 55))
    canvas.text(181, 112, "the card: too small\nfor all the answers", COMPLEXITY)


def halving(figure: Figure) -> None:
    """Each question halves a useless card's chance of full marks."""
    canvas = Canvas(figure, 168)
    canvas.text(104, 12, "chance that it is still all right", CHANCE, align="left")
    for questions in range(1, 6):
        y, chance = 28 * questions, Fraction(1, 2**questions)
        name = f"{questions} question" + "s" * (questions > 1)
        canvas.text(94, y + 11, name, align="right")
        canvas.box(104, y, 250, 22, colour=CHANCE, fill="none", corner=0)
        lucky = canvas.bar(104, y, [(float(chance), CHANCE, "")], 250, height=22)[0]
        canvas.text(lucky.right[0] + 6, y + 11, f"{chance}", align="left")


def many_cards(figure: Figure, short_exam: exam.Exam) -> None:
    """Each card gives one list of answers, so few cards can cover only a few."""
    canvas = Canvas(figure, 204)
    asked = short_exam.questions
    lists = np.reshape([*map("".join, product("YN", repeat=len(asked)))], (-1, 2))  # unrelated: 2
    for x, bits in ((6, 1), (128, 2), (250, len(asked))):  # unrelated: 2
        cards = map("".join, product("01", repeat=bits))
        given = ["".join("NY"[exam.answer(card, question)] for question in asked) for card in cards]
        covered = np.isin(lists, given)
        canvas.text(x + 52, 18, f"{bits}-bit cards:\n{2**bits} of them", COMPLEXITY)
        canvas.grid(x, 40, 0.45 * covered, (52, 17.5), CHANCE, labels=lists.tolist())
        canvas.text(x + 52, 194, f"{covered.sum()} in {lists.size}", CHANCE)


def narrowing(figure: Figure, truth: float, margin: float, lengths: tuple[int, ...]) -> None:
    """More questions pull the measured error toward the true one."""
    canvas = Canvas(figure, 250)
    place = canvas.ruler(112, 340, 208, [k / 10 for k in range(2, 9)], "{:.0%}")
    lucky_below = truth - margin
    for floor, questions in zip((70, 136, 202), lengths, strict=True):
        canvas.text(4, floor - 26, f"{questions} questions", align="left")
        chance = coins.at_most(round(lucky_below * questions), questions)
        canvas.note(4, floor - 9, f"lucky: {chance:.1%}", CHANCE, align="left")
        for errors in range(round(0.2 * questions), round(0.8 * questions) + 1):
            left, right = (place((2 * errors + side) / (2 * questions)) for side in (-1, 1))
            top = floor - 5.4 * questions * coins.exactly(errors, questions)
            is_lucky = errors <= lucky_below * questions
            corners = [(left, floor), (left, top), (right, top), (right, floor)]
            canvas.shape(corners, CHANCE, fill="solid" if is_lucky else "light")
    canvas.line((place(truth), 24), (place(truth), 208), colour=LOSS, dashed=True)
    canvas.text(place(truth), 12, "true error", LOSS)
    canvas.text(place(truth), 240, "training error")


def weather_card(figure: Figure, weeks: Integers) -> None:
    """The whole of a tiny language model."""
    canvas = Canvas(figure, 206)
    table = weather.train(weeks)
    labels = [[f"{round(p * weather.STEPS)}/{weather.STEPS}" for p in row] for row in table]
    grid = canvas.grid(104, 44, 0.7 * table, (58, 25), CHANCE, labels=labels)
    canvas.text(grid.centre[0], 10, "probability that today is")
    for column, token in enumerate(weather.TOKENS):
        canvas.text(133 + 58 * column, 32, token, bold=True)
    for row, name in enumerate([*(f"after {token}" for token in weather.TOKENS), "first day"]):
        canvas.text(96, 56 + 25 * row, name, align="right")
    size = f"{table.size} entries × {weather.BITS_AN_ENTRY} bits = {weather.SIZE_BITS} bits"
    canvas.brace(grid.x, grid.right[0], 175, size, COMPLEXITY)


def more_weeks(figure: Figure) -> None:
    """The same card, paid for by more and more documents."""
    canvas = Canvas(figure, 196)
    place = canvas.ruler(64, 350, 156, range(5))
    for y, weeks in ((48, 100), (84, 1_000), (120, weather.WEEKS)):
        bound = weather.bound(weather.diary()[:weeks])
        parts = [(bound.risk, LOSS, ""), (bound.complexity_term, COMPLEXITY, "")]
        last = canvas.bar(place(0), y, parts, place(1) - place(0))[-1]
        canvas.text(58, y + 12, f"{weeks:,}", align="right")
        canvas.text(max(last.right[0], place(2)) + 5, y + 12, f"{bound.total:.2f}", align="left")
    canvas.text(58, 34, "weeks", align="right")
    canvas.text(place(0.7), 34, "training loss", LOSS)
    canvas.text(place(2.9), 34, "complexity term", COMPLEXITY)
    guess = place(guessing.bits_per_token(len(weather.TOKENS)))
    canvas.line((guess, 20), (guess, 156), colour="black", dashed=True)
    canvas.text(guess, 10, "guessing")
    canvas.text(place(2), 187, "bits per token")


def floor_under(figure: Figure) -> None:
    """A little guessing, mixed in, leaves no token at zero."""
    canvas = Canvas(figure, 156)
    bold, alpha = (0.75, 0.25, 0.0, 0.0), figure1.inferred_alpha(figure1.best_point())
    mixed = [smoothing.smoothed_probability(p, alpha, len(bold)) for p in bold]
    for x, chances, worst in (
        (4, bold, "no limit"),
        (200, mixed, f"{surprise_bits(mixed[-1]):.0f} bits"),
    ):
        for index, (token, chance) in enumerate(zip(weather.TOKENS, chances, strict=True)):
            left, height = x + 39 * index, 130 * chance
            canvas.box(left + 4, 104 - height, 30, height, colour=CHANCE, fill="strong", corner=0)
            canvas.note(left + 19, 116, token)
        canvas.text(x + 78, 142, f"worst surprise: {worst}", LOSS)
    canvas.arrow((140, 58), (194, 58))
    canvas.note(158, 34, "mix in\nguessing")


def steering(figure: Figure) -> None:
    """Only a short list is trained, and only it goes on the card."""
    canvas = Canvas(figure, 172)
    generator = np.random.default_rng(0)
    numbers = "\n".join(f"{number:+.1f}" for number in generator.normal(size=3))
    short = pictograms.card(canvas, 14, 28, 56, 74, numbers)
    recipe = canvas.box(98, 41, 80, 48, "a fixed\nrecipe", fill="faint")
    for across, down in product(range(6), range(5)):
        pictograms.dial(canvas, 222 + 24 * across, 17 + 24 * down, 20, generator.random(), PLAIN)
    canvas.arrow(short.right, recipe.left)
    canvas.arrow(recipe.right, (208, 65))
    canvas.text(42, 150, "a short list:\nthe card", COMPLEXITY)
    canvas.text(138, 150, "agreed first,\nso it is free")
    canvas.text(282, 150, "millions of\nparameters")


def guarantee(figure: Figure, headline: Bound) -> None:
    """The headline bound, term by term, beside guessing."""
    canvas = Canvas(figure, 158)
    bound, scale = headline, 350 / GUESS_BITS
    canvas.bar(5, 4, [(GUESS_BITS, PLAIN, f"guessing: {GUESS_BITS:.2f}")], scale, fill="light")
    terms = [
        (bound.risk, LOSS, f"training loss: {bound.risk:.2f}"),
        (bound.complexity_term, COMPLEXITY, ""),
        (bound.subsample_term, SUBSAMPLE, ""),
    ]
    _, middle, last = canvas.bar(5, 66, terms, scale)
    canvas.brace(5, last.right[0], 62, f"the bound: {bound.total:.2f}", up=True)
    for box, y, name, colour in (
        (middle, 112, f"complexity term: {bound.complexity_term:.2f}", COMPLEXITY),
        (last, 140, f"subsample term: {bound.subsample_term:.2f}", SUBSAMPLE),
    ):
        canvas.line(box.bottom, (box.bottom[0], y), (240, y), colour=colour)
        canvas.text(234, y, name, colour, align="right")


def one_scale(
    figure: Figure, headline: Bound, table: Bound, ordinary: float, vacuous: float
) -> None:
    """Guessing, the paper's bound, a table's bound, and a real GPT-2."""
    canvas = Canvas(figure, 250)
    place = canvas.ruler(8, 344, 210, range(0, 17, 4))
    scale = place(1) - place(0)
    canvas.text(8, 10, f"guessing: {GUESS_BITS:.2f}", align="left")
    canvas.bar(8, 20, [(GUESS_BITS, PLAIN, "")], scale, height=20, fill="light")
    for y, name, bound in (
        (70, "the paper's model: at most", headline),
        (120, "a table of frequencies: we estimate", table),
    ):
        canvas.text(8, y - 10, f"{name} {bound.total:.2f}", align="left")
        terms = [
            (bound.risk, LOSS, ""),
            (bound.complexity_term, COMPLEXITY, ""),
            (bound.subsample_term, SUBSAMPLE, ""),
        ]
        canvas.bar(8, y, terms, scale, height=20)
    canvas.text(8, 160, f"an ordinary GPT-2: {ordinary:.2f}, measured", align="left")
    loss = canvas.bar(8, 170, [(ordinary, LOSS, "")], scale, height=20)[0]
    canvas.arrow(loss.right, (358, 180), colour=COMPLEXITY)
    canvas.note(352, 193, f"its bound: {vacuous:.2f}", COMPLEXITY, align="right")
    canvas.text(place(8), 241, "bits per token (shorter is better)")
