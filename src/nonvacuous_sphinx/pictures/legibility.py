"""Find the labels of a drawing that cannot be read: too small, cut off, or on top of each other."""

from itertools import combinations

from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

SMALLEST_TYPE_SIZE = 11
SLACK_INCHES = 0.02  # a label's frame is a little larger than its ink


def faults(figure: Figure) -> list[str]:
    """Of a figure that has just been drawn, in the print font, which is wider than a browser's."""
    slack = SLACK_INCHES * figure.dpi
    labels = [(text, text.get_window_extent().padded(-slack)) for text in _shown(figure)]
    found = []
    for text, frame in labels:
        if float(text.get_fontsize()) < SMALLEST_TYPE_SIZE:
            found.append(f"{text.get_text()!r} is too small")
        if Bbox.union([frame, figure.bbox]).bounds != figure.bbox.bounds:
            found.append(f"{text.get_text()!r} runs off the edge")
    upright = [(text, frame) for text, frame in labels if text.get_rotation() % 90 == 0]
    found += [
        f"{first.get_text()!r} overlaps {second.get_text()!r}"
        for (first, one), (second, other) in combinations(upright, 2)
        if one.overlaps(other)
    ]
    return found


def _shown(figure: Figure) -> list[Text]:
    texts = list(figure.texts)
    legends = [*figure.legends, *(axes.get_legend() for axes in figure.axes)]
    texts += [text for legend in legends if legend for text in legend.get_texts()]
    for axes in figure.axes:
        texts += [*axes.texts, axes.title]
        for axis in (axes.xaxis, axes.yaxis):
            if axes.axison and axis.get_visible():
                low, high = sorted(axis.get_view_interval())
                ticks = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
                texts += [axis.label, *(tick.label1 for tick in ticks)]
    return [text for text in texts if text.get_visible() and text.get_text().strip()]
