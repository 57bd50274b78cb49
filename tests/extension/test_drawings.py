"""Drawings, which other processes make while the pages are read."""

import multiprocessing
import re
from xml.etree import ElementTree

import pytest

from nonvacuous_sphinx.pictures.rendering import svg
from tests.extension.conftest import Book


def test_coordinates_are_rounded_and_labels_are_not(tmp_path):
    script = tmp_path / "script.py"
    label = ' x="3.14159" 2.0 M'
    script.write_text(
        "def one(figure):\n"
        "    figure.set_layout_engine('none')\n"
        "    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 360), ylim=(230.4, 0))\n"
        "    axes.plot([10.04, 100.26], [20.07, 200])\n"
        f"    axes.text(1 / 3, 50, {label!r})\n",
        "utf-8",
    )
    picture = ElementTree.fromstring(svg(script, "one")[0])
    assert "M10 20.1L100.3 200" in [node.get("d") for node in picture.iter()]
    assert [node.get("x") for node in picture.iter() if node.text == label] == ["0.3"]
    assert picture.get("style") == "--points: 360"


def page(*parts):
    return "# Page\n\n{tag}`MY EXPLANATION`\n\n" + "\n".join(parts)


def drawing(name="one", options=""):
    return f"```{{drawing}} {name}\n:alt: A label.\n{options}\nA caption.\n```\n"


def checks(*lines):
    return "```{checks}\n" + "".join(f">>> {line}\n" for line in lines) + "```\n"


LABELS = "def one(figure, margin):\n    figure.text(0.5, 0.5, f'margin {margin}')\n"
SHARED = {"shared_inputs": True, "checked_package": ""}
QUOTE = (
    "We are 95% sure of a margin of 0.25.\n\n```{checks}\n>>> delta, t = 0.05, 1 / 4\n"
    '>>> print(f"{1 - delta:.0%} sure of a margin of {t}")\n95% sure of a margin of 0.25\n```\n'
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("drawings"))
    book.write("figures/failing.py", "def one(figure):\n    figure.set_figheight(1)\n    1 / 0\n")
    book.write("figures/cut.py", "def one(figure):\n    figure.text(0.99, 0.5, 'outside')\n")
    book.write("figures/owner.py", LABELS + "    margin.append('spoilt')\n")
    book.write("values.py", "def tails(margin):\n    return {'gap': margin}\n")
    answer = f":::{{drill}}\nWhy?\n:::\n\n:::{{answer}}\nSo.\n\n{checks('other = 1')}:::\n"
    before = multiprocessing.active_children()
    result = book.build(
        "html",
        settings={"playable_values": "values.py"},
        failing=page(drawing()),
        cut=page(drawing()),
        owner=page(
            *(checks("margin = [1]"), drawing(), answer, checks("margin.append(2)")),
            *(drawing(), checks("margin.append(3)"), checks("margin = None")),
        ),
        borrower=page(drawing("owner:one"), checks("margin = [4]")),
        moving=page(drawing("owner:one", ":play: tails\n"), checks("margin = [0.25]")),
        raising=page(drawing("owner:one"), checks("margin = 1 / 0")),
    )
    assert multiprocessing.active_children() == before
    return result


def test_a_failing_script_is_reported_at_its_directive_and_the_page_is_written(built):
    message = r"failing.md:5: WARNING: the drawing one failed at \S*failing.py:3: ZeroDivisionError"
    assert re.search(message, built.warnings)
    assert "A caption." in built.html("failing")


def test_a_label_that_cannot_be_read_fails_the_build(built):
    assert "cut.md:5: WARNING: in the drawing one, 'outside' runs off the edge" in built.warnings


def test_a_drawing_takes_its_inputs_from_the_end_of_its_passage_on_the_page_that_shows_it(built):
    assert built.about("owner") == built.about("borrower") == ""
    assert re.findall(r">margin (\[.*?\])<", built.html("owner")) == ["[1, 2]", "[1, 2, 3]"]
    assert ">margin [4]<" in built.html("borrower")


def test_a_figure_that_moves_starts_from_the_pages_inputs(built):
    assert '{"gap":[0.25]}' in built.html("moving")


def test_a_check_that_raises_is_named_by_the_drawing_that_needs_it(built):
    assert "the page's line 12 raised ZeroDivisionError" in built.about("raising")


def test_print_gives_each_drawing_its_own_page_of_one_file_and_skips_one_that_fails(book):
    book.write("figures/page.py", f"{LABELS}def bad(figure):\n    1 / 0\n")
    text = page(drawing(), checks("margin = 1"), drawing("bad"), drawing(), checks("margin = 2"))
    built = book.build("latex", page=text)
    tex = (built.out / "tiny.tex").read_text("utf-8")
    (file,) = built.out.glob("*.pdf")
    shown = re.findall(r"includegraphics\[page=(\d+),.*\]\{(.*)\}", tex)
    assert shown == [("1", file.name), ("2", file.name)]
    assert b"/Count 2" in file.read_bytes() and b"/FontFile2" in file.read_bytes()
    assert "the drawing bad failed" in built.warnings


def test_an_unset_input_and_an_unknown_playable_figure_are_found_without_drawing(book):
    book.write("figures/late.py", LABELS)
    built = book.build(
        late=page(drawing(), checks("t = 1"), checks("margin = 1")),
        local=page(drawing("late:one"), checks("t = [margin for margin in (1, 2)]")),
        unknown=page(drawing("late:one", ":play: pong\n"), checks("margin = 1")),
    )
    for name in ("late", "local"):
        assert f"{name}.md:5: WARNING: one takes margin: set that in the next" in built.warnings
    assert re.search("':play: pong' is not one of: .*bound, ", built.about("unknown"))


def test_a_shown_number_that_the_passage_quotes_may_not_be_typed(book):
    lines = {
        "MARGIN = 0.25": True,
        "def one(figure):": False,
        "    place = canvas.ruler(0, 9, 9, [0, 0.25, 0.95])": False,
        "    canvas.line((place(MARGIN), 0.25), (0.95, 0))": False,
        "    for y, sure in ((0.25, 0.5),": False,
        "                    (7, 0.95)):": True,
        "        canvas.text(0, y, f'{sure:.0%}')": False,
        "    axes.axhline(0.25, alpha=0.95)": True,
        "    axes.axhline(0.25)  # unrelated: 0.25": False,
        "    axes.axhline(0.95)  # unrelated: 0.25": True,
        "    axes.axhline(0.3)": False,
    }
    book.write("figures/page.py", "\n".join(lines))
    built = book.build(settings=SHARED, page=page(drawing(), QUOTE))
    blamed = [
        int(line) for line in re.findall(r"page.py:(\d+): WARNING: one types", built.warnings)
    ]
    assert blamed == [line for line, is_stale in enumerate(lines.values(), 1) if is_stale]
