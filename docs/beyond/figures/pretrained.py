"""Figures for "Bound a pretrained model"."""

import textwrap

import numpy as np
from matplotlib.figure import Figure

from nonvacuous.arrays import Floats
from nonvacuous.bounds.paired_bet import mixture_differences_bits
from nonvacuous_sphinx.pictures import tokens
from nonvacuous_sphinx.pictures.kit import CHANCE, COMPLEXITY, INK, LOSS, PICKED, PLAIN, Canvas
from nonvacuous_sphinx.pictures.pictograms import card, icon, page

SHOWN_TOKENS = {
    "<end>": "end marker",
    ";": "semicolon",
    " or": "“or”",
    ",": "comma",
    ".": "full stop",
    "\n": "line break",
}


def postcard(figure: Figure) -> None:
    """Both sides have the base, and only the adapter is sent."""
    canvas = Canvas(figure, 172)
    for x, name in ((52, "maker"), (308, "verifier")):
        canvas.text(x, 10, name, bold=True)
        icon(canvas, "book", x, 56, 68, label="the base: free")
    adapter = card(canvas, 134, 36, 92, 40, "less sugar", title="adapter")
    canvas.text(180, 24, "paid for", COMPLEXITY)
    canvas.arrow((88, 56), adapter.left)
    canvas.arrow(adapter.right, (272, 56))
    documents = page(canvas, 162, 120, colour=LOSS)
    canvas.text(206, 143, "our documents", LOSS, align="left")
    canvas.arrow(documents.top, adapter.bottom, colour=LOSS)
    canvas.arrow(documents.left, (52, 143), (52, 110), colour=PLAIN)
    for lean in (-8, 8):
        canvas.line((106 - lean, 135), (106 + lean, 151), colour=PICKED, weight=2.5)
    canvas.text(106, 162, "never", PICKED)


def apart(
    figure: Figure,
    tuned_loss: float,
    tuned_ceiling: float,
    base_floor: float,
    base_loss: float,
    worst_loss: float,
) -> None:
    """The whole range of the loss, and a close look at the part between the two models."""
    canvas = Canvas(figure, 158)
    canvas.note(180, 9, "the whole range, in bits a token")
    whole = canvas.ruler(16, 344, 26, [0, round(worst_loss, 1)])
    canvas.line((whole(tuned_loss), 26), (whole(base_loss), 26), colour=LOSS, weight=5)

    def place(bits: float) -> float:
        return 40 + 290 * (bits - tuned_loss) / (base_loss - tuned_loss)

    for name, loss, limit, edge in (
        ("tuned", tuned_loss, "ceiling", tuned_ceiling),
        ("base", base_loss, "floor", base_floor),
    ):
        canvas.line((whole(loss), 30), (place(loss), 68), dashed=True)
        start, stop = sorted([place(loss), place(edge)])
        canvas.box(start, 106, stop - start, 16, colour=COMPLEXITY, fill="strong", corner=0)
        canvas.circle(place(loss), 114, 5, colour=LOSS)
        canvas.text(place(loss), 86, f"{name}\n{loss:.2f}", LOSS)
        canvas.line((place(edge), 102), (place(edge), 126), colour=INK, weight=3)
        canvas.text(place(edge), 142, f"{limit}\n{edge:.2f}")
    canvas.line((place(tuned_ceiling), 114), (place(base_floor), 114))
    middle = place((tuned_ceiling + base_floor) / 2)
    canvas.text(middle, 103, f"proved: {base_floor - tuned_ceiling:.2f}", bold=True)


def insurance(figure: Figure, beta: float, cap_bits: float) -> None:
    """What the mixture loses to the base on a document, against what the tuned model loses."""
    figure.set_figheight(2.8)
    axes, reach = figure.subplots(), 8
    behind = np.linspace(-reach, reach, 81)
    ones = np.ones_like(behind)
    mixed = mixture_differences_bits(reach + behind, reach * ones, ones, beta)
    axes.axhline(0, color="grey", lw=0.6)
    axes.plot(behind, behind, "--", color="grey")
    axes.plot(behind, mixed, color=LOSS, lw=2.2)
    axes.text(4.5, 6, "tuned model alone", ha="right", color="grey")
    axes.text(reach, -1, f"mixture: at most {cap_bits:g}", ha="right", va="top", color=LOSS)
    axes.set(xlabel="bits that the tuned model loses to the base", ylabel="bits that we lose")
    axes.set_yticks([-reach, 0, cap_bits, reach])
    axes.set_xticks([-reach, 0, reach])


def mirror(figure: Figure, top: float, image_ceiling: float) -> None:
    """Reflect the loss, put a ceiling on it, and reflect back."""
    canvas = Canvas(figure, 150)
    left, right, y = 14.0, 346.0, 84
    per_bit = (right - left) / top
    gap = image_ceiling / 2 * per_bit
    loss = right - gap

    def bits(x: float) -> str:
        return f"{round((x - left) / per_bit, 1):g}"

    middle, image = (left + right) / 2, left + right - loss
    canvas.line((left, y), (right, y))
    for x in (left, right):
        canvas.line((x, y - 4), (x, y + 4))
        canvas.text(x, y + 16, bits(x))
    canvas.line((middle, 44), (middle, 104), dashed=True)
    for x, name, edge, limit in (
        (loss, "loss", loss - gap, "floor"),
        (image, "image", image + gap, "ceiling"),
    ):
        canvas.box(min(x, edge), y - 7, gap, 14, colour=COMPLEXITY, fill="strong", corner=0)
        canvas.circle(x, y, 5, colour=LOSS)
        canvas.text(x, y - 20, f"{name}: {bits(x)}", LOSS)
        canvas.line((edge, y - 11), (edge, y + 11), colour=INK, weight=3)
        canvas.text(edge, y + 22, f"{limit}: {bits(edge)}")
    canvas.arrow((loss, y - 32), (image, y - 32), colour=LOSS, bend=0.25)
    canvas.arrow((image + gap, y + 34), (loss - gap, y + 34), colour=INK, bend=0.25)
    canvas.text(middle, 11, "mirror", LOSS)
    canvas.text(middle, 143, "mirror back")


def reading(figure: Figure, read_glosses: list[dict]) -> None:
    """The same glosses, shaded by the base's surprise and then by the tuned model's."""
    block = 20 + sum(tokens.height(gloss["tokens"]) for gloss in read_glosses)
    canvas, y = Canvas(figure, 2 * block + 34), 0.0
    for key, name in (("base", "The base"), ("tuned", "The tuned model")):
        canvas.text(2, y + 9, name, align="left", bold=True)
        y += 20
        for gloss in read_glosses:
            tokens.passage(canvas, y, gloss["tokens"], map(float, gloss[key].split()))
            y += tokens.height(gloss["tokens"])
        y += 7
    tokens.shade_key(canvas, y)


def token_odds(figure: Figure, listed_tokens: dict[str, int]) -> None:
    """Some of the real adapter's list. Two of its steps double a token's odds."""
    doublings = {name: listed_tokens[token] / 2 for token, name in SHOWN_TOKENS.items()}
    canvas, middle = Canvas(figure, 186), 180
    scale = 118 / max(map(abs, doublings.values()))
    canvas.text(middle - 8, 10, "← less likely", align="right")
    canvas.text(middle + 8, 10, "more likely →", align="left")
    for row, name in enumerate(sorted(doublings, key=doublings.__getitem__, reverse=True)):
        y, length, up = 26 + 26 * row, doublings[name] * scale, doublings[name] > 0
        canvas.bar(min(middle, middle + length), y, [(abs(length), CHANCE, "")], 1, height=20)
        side, factor = (6 if up else -6), 2 ** abs(doublings[name])
        canvas.text(middle - side, y + 10, name, align="right" if up else "left")
        label = f"{'×' if up else '÷'} {factor:,.0f}"
        canvas.text(middle + length + side, y + 10, label, align="left" if up else "right")
    canvas.line((middle, 22), (middle, 180))


def differences(figure: Figure, gaps_bits: Floats, cap_bits: float) -> None:
    """The mixture's loss less the base's on each gloss, and the most that it could be."""
    figure.set_figheight(2.5)
    axes = figure.subplots()
    edges = np.arange(np.floor(gaps_bits.min()), cap_bits, 0.2)
    tallest = axes.hist(gaps_bits, edges, color=LOSS, alpha=0.6)[0].max()
    axes.axvline(0, color="grey", ls="--", lw=1)
    axes.axvline(cap_bits, color=INK, lw=3)
    axes.text(-0.1, 1.1 * tallest, "← the mixture wins", ha="right")
    axes.text(cap_bits + 0.15, 0.5 * tallest, "worst\npossible")
    axes.set(xlabel="mixture's loss less the base's, in bits a token", ylabel="glosses")
    axes.set_ylim(0, 1.25 * tallest)
    axes.set_xlim(right=cap_bits + 2.4)


def chat(figure: Figure, chat_parts: list[list]) -> None:
    """A chat as its model sees it, with the scored part highlighted."""
    rows = [
        (scored, line)
        for scored, text, _ in chat_parts
        for whole_line in text.splitlines()
        for line in textwrap.wrap(whole_line, 52)
    ]
    canvas = Canvas(figure, 19 * len(rows) + 6)
    for row, (scored, line) in enumerate(rows):
        y = 11 + 19 * row
        if scored:
            canvas.box(2, y - 9, 356, 19, colour=LOSS)
        canvas.note(8, y, line, INK if scored else PLAIN, align="left")
