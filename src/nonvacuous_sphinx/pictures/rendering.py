"""Turn a function that draws with matplotlib into an SVG that follows the theme, or a PDF."""

import io
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from runpy import run_path
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from nonvacuous_sphinx.pictures import legibility
from nonvacuous_sphinx.pictures.palette import SERIES, THEME_COLOURS

EM_POINTS = 10  # book.css makes the em smaller where it shows a drawing large
PRINT_TYPE_SCALE = 0.72  # print enlarges a drawing to the column, where its labels must stay small
STYLE: dict[Any, Any] = {
    # 360 points wide. A phone shows a point as about a pixel, so no type may be under 12.
    "figure.figsize": (5.0, 3.2),
    "figure.constrained_layout.use": True,
    "figure.dpi": 72,  # as an SVG is drawn, so that its labels need not be measured again
    "savefig.dpi": 100,
    "font.size": 12,
    "axes.titlesize": 12,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#808080",
    "grid.color": "#808080",
    "grid.alpha": 0.25,
    "legend.frameon": False,
    "legend.handlelength": 1.4,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 2,
    "savefig.transparent": True,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}


def svg(script: Path, function: str, /, **inputs: Any) -> tuple[str, list[str]]:
    """The drawing as an ``<svg>`` in the theme's colours and font, and the faults of its labels."""
    with _drawn(script, function, inputs) as figure:
        figure.savefig(output := io.StringIO(), format="svg")
        return _for_the_page(output.getvalue()), legibility.faults(figure)


@contextmanager
def pdf_pages(file: Path) -> Iterator[Callable[..., tuple[str, int]]]:
    """Gives a function like ``svg`` that adds a page to the file, and says where it is.

    Drawings share a file, because embedding its fonts takes longer than drawing one of them.
    """

    from matplotlib.backends.backend_pdf import PdfPages  # slow, and the website needs none

    def add(script: Path, function: str, /, **inputs: Any) -> tuple[str, int]:
        with _drawn(script, function, inputs) as figure:
            _shrink_labels(figure)
            pages.savefig(figure)
        return file.name, pages.get_pagecount()

    logging.getLogger("fontTools").setLevel(logging.WARNING)  # it narrates each glyph
    with mpl.rc_context(STYLE), PdfPages(file) as pages:
        yield add


def values(script: Path, function: str, /, **inputs: Any) -> Any:
    """What a function that draws nothing returns."""
    return _functions(script)[function](**inputs)


@contextmanager
def _drawn(script: Path, function: str, inputs: dict[str, Any]) -> Iterator[Figure]:
    """The book's style holds until the figure has been saved."""
    with mpl.rc_context({**STYLE, "svg.hashsalt": f"{script.name}:{function}"}):
        _functions(script)[function](figure := Figure(), **inputs)
        if not any(axes.get_subplotspec() for axes in figure.axes) and not figure.legends:
            # A canvas has nothing to lay out, and with any layout engine it would be drawn twice.
            mpl.rcParams["figure.constrained_layout.use"] = False
            figure.set_layout_engine(None)
        yield figure


def _for_the_page(text: str) -> str:
    text = text[text.index("<svg") :]
    # Left in, these would repeat ids, restyle the page and fix the size.
    text = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", text, flags=re.DOTALL)
    text = re.sub(r'(?<=<g) id="[^"]*"|font-family: [^;"]*;?', "", text)
    size = rf' aria-hidden="true" font-size="{EM_POINTS}" style="--points: \1"'
    text = re.sub(r' width="([^"]*)pt" height="[^"]*pt"', size, text, count=1)
    text = re.sub(r'(<text style="[^"]*font-size: )([\d.]+)px', _in_ems, text)
    text = re.sub(r' transform="rotate\(-?0 [^"]*\)"', "", text)
    text = re.sub(r' (?:d|x|y)="[^"<>]*"(?=[^<>]*>)', _shorten, text)
    for colour, variable in THEME_COLOURS.items():
        text = text.replace(f": {colour}", f": {variable}")
    return re.sub(r"\s*\n\s*", " ", text)


def _in_ems(size: re.Match[str]) -> str:
    return f"{size[1]}{float(size[2]) / EM_POINTS:g}em"


def _shorten(attribute: re.Match[str]) -> str:
    """No eye can see less than a tenth of a point."""
    rounded = re.sub(r"\d+\.\d{2,}", lambda number: f"{float(number[0]):.1f}", attribute[0])
    return re.sub(r"\.0\b|\s+(?=[MLCQz\"])|(?<=[MLCQ])\s+", "", rounded)


def _shrink_labels(figure: Figure) -> None:
    """As book.css does on a wide screen. A label on a baseline is raised, to keep its middle."""
    for label in set(figure.findobj(Text)):
        size = label.get_fontproperties().get_size()
        label.set_fontsize(PRINT_TYPE_SCALE * size)
        if type(label) is Text and label.axes and label.get_verticalalignment() == "baseline":
            rise = (1 - PRINT_TYPE_SCALE) * size / 3
            label.set_transform(offset_copy(label.get_transform(), figure, y=rise, units="points"))


@cache
def _functions(script: Path) -> dict[str, Callable[..., Any]]:
    return run_path(str(script))
