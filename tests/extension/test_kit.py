"""The drawing kit keeps quantities in proportion, and labels that cannot be read are found."""

import re

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from nonvacuous_sphinx.pictures import legibility, pictograms, rendering
from nonvacuous_sphinx.pictures.kit import LOSS, Box, Canvas


def test_a_bar_and_a_ruler_share_one_scale():
    canvas = Canvas(Figure(), 100)
    place = canvas.ruler(20, 320, 80, [0, 5, 10])
    first, second = canvas.bar(place(0), 0, [(2, LOSS, ""), (3, LOSS, "")], place(1) - place(0))
    assert first.right == second.left
    assert second.right[0] == pytest.approx(place(5)) == 170


def test_a_node_of_a_tree_stands_over_its_share_of_the_width():
    places = Canvas(Figure(), 100).tree(Box(0, 0, 80, 40), {"0": "a", "10": "b", "11": "c"})
    assert places == {"": (40, 0), "0": (20, 20), "1": (60, 20), "10": (50, 40), "11": (70, 40)}


def test_every_icon_is_drawn_within_its_square():
    canvas = Canvas(Figure(dpi=72), 100)
    boxes = {pictograms.icon(canvas, name, 50, 50, 80) for name in pictograms.ICONS}
    assert boxes == {Box(10, 10, 80, 80)}
    FigureCanvasAgg(canvas.figure).draw()
    inked = np.argwhere(np.asarray(canvas.figure.canvas.buffer_rgba())[..., 0] < 250)
    assert 9 <= inked.min() < 16 and 84 < inked.max() <= 91
    with pytest.raises(ValueError, match=r"no icon 'raven'.*crow"):
        pictograms.icon(canvas, "raven", 0, 0)


def test_pictograms_follow_the_theme_and_a_repeated_icon_is_stored_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from nonvacuous_sphinx.pictures.pictograms import *\n"
        "def one(figure):\n"
        "    canvas = Canvas(figure, 100)\n"
        "    card(canvas, 0, 0, 90, 60, 'sun', title='Card')\n"
        "    page(canvas, 100, 20, sheets=3), coin(canvas, 170, 30), dial(canvas, 220, 30)\n"
        "    for x in range(20, 340, 32):\n"
        "        icon(canvas, 'sun', x, 80)\n",
        "utf-8",
    )
    picture, _ = rendering.svg(script, "one")
    assert not re.search(r": #\w", picture)
    assert (picture.count("<path id="), picture.count("<use ")) == (2, 20)


def test_each_kind_of_unreadable_label_is_found():
    canvas = Canvas(Figure(), 100)
    canvas.text(100, 20, "one")
    canvas.text(104, 22, "two")
    canvas.text(355, 50, "outside")
    canvas.text(100, 80, "tiny", size=8)
    canvas.figure.draw_without_rendering()
    assert sorted(legibility.faults(canvas.figure)) == [
        "'one' overlaps 'two'",
        "'outside' runs off the edge",
        "'tiny' is too small",
    ]


def test_print_shrinks_a_label_and_keeps_its_middle():
    Canvas(figure := Figure(dpi=288), 40).text(100, 20, "THE LENT")

    def ink():
        FigureCanvasAgg(figure).draw()
        rows, columns = np.nonzero(np.asarray(figure.canvas.buffer_rgba())[..., 0] < 128)
        return np.ptp(columns), (rows.min() + rows.max()) / 2

    width, middle = ink()
    rendering._shrink_labels(figure)
    assert ink() == pytest.approx((rendering.PRINT_TYPE_SCALE * width, middle), abs=2)
