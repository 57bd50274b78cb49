"""``{chapter-map}`` and ``{chapter-needs}``: which chapter builds on which, drawn and in words.

The chapters stand in one column, in reading order, so the picture fits a phone. An arc joins a
chapter to each one that it needs directly.
"""

import html
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.texescape import escape

from nonvacuous_sphinx.book import chapter_number, chapters, parts
from nonvacuous_sphinx.folds import small_fold
from nonvacuous_sphinx.pages.generated import link
from nonvacuous_sphinx.pages.listings import add_listing, entry, joined, numbered_title
from nonvacuous_sphinx.rules.dependencies import needs

# In the picture's own units, which are about a pixel on a phone.
WIDTH, GUTTER, ROW, RADIUS = 350, 88, 23, 10
PART_GAP = 5  # on the web, where a part is named at its side so that the map fits a screen
COLOURS = 5
POINTS_PER_UNIT = 0.52  # in print


@dataclass(frozen=True)
class Layout:
    """Where each thing is, from the top."""

    rows: dict[str, int]
    colours: dict[str, int]
    captions: dict[str, int]
    arcs: list[tuple[str, str]]
    """The chapter needed, then the one that needs it."""
    height: int

    def bulge(self, earlier: str, later: str) -> float:
        """How far left an arc reaches. Longer arcs go outside shorter ones."""
        span = self.rows[later] - self.rows[earlier]
        longest = max(self.rows[b] - self.rows[a] for a, b in self.arcs)
        return round((GUTTER - RADIUS - 2) * math.pow(span / max(longest, 8 * ROW), 0.7), 1)


def everything_needed(graph: Mapping[str, Sequence[str]]) -> dict[str, set[str]]:
    """The transitive closure of a graph that is given in reading order."""
    closure: dict[str, set[str]] = {}
    for chapter, needed in graph.items():
        closure[chapter] = set(needed).union(*(closure.get(other, ()) for other in needed))
    return closure


def direct_needs(graph: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The transitive reduction: drop each need that another need brings with it."""
    closure = everything_needed(graph)
    return {
        chapter: [one for one in needed if not any(one in closure[other] for other in needed)]
        for chapter, needed in graph.items()
    }


def _graph(app: Sphinx) -> dict[str, list[str]]:
    return {chapter: needs(app.env, chapter) for chapter in chapters(app.env)}


def _layout(app: Sphinx, graph: dict[str, list[str]], gap: int) -> Layout:
    rows, colours, captions, y = {}, {}, {}, -ROW // 2
    numbered = [part for part in parts(app.env) if graph.keys() >= set(part.pages)]
    for index, part in enumerate(numbered):
        if part.caption:
            captions[part.caption] = y = y + gap
        for chapter in part.pages:
            rows[chapter] = y = y + ROW
            colours[chapter] = index % COLOURS
    arcs = [(one, chapter) for chapter, needed in direct_needs(graph).items() for one in needed]
    return Layout(rows, colours, captions, arcs, y + ROW // 2)


def _svg(app: Sphinx, docname: str, graph: dict[str, list[str]]) -> str:
    layout, closure = _layout(app, graph, PART_GAP), everything_needed(graph)
    number = {chapter: chapter_number(app.env, chapter) for chapter in graph}
    text_x, edge_x = GUTTER + RADIUS + 7, GUTTER - RADIUS
    shapes = []
    for earlier, later in layout.arcs:
        top, bottom = layout.rows[earlier], layout.rows[later]
        radii = f"{layout.bulge(earlier, later)} {(bottom - top) / 2}"
        shapes.append(
            f'<path class="series-{layout.colours[earlier]}" data-chapter="{number[later]}" '
            f'd="M{edge_x} {top} A{radii} 0 0 0 {edge_x} {bottom}"/>'
        )
    for part in parts(app.env):
        if part.caption not in layout.captions:
            continue
        caption, pages = part.caption, part.pages
        top, bottom = layout.rows[pages[0]] - RADIUS, layout.rows[pages[-1]] + RADIUS
        shapes.append(
            f'<g class="part series-{layout.colours[pages[0]]}" '
            f'transform="translate({WIDTH - 16} {(top + bottom) / 2}) rotate(90)">'
            f'<line x1="{(top - bottom) / 2}" x2="{(bottom - top) / 2}"/>'
            f'<text y="-5">{html.escape(caption)}</text></g>'
        )
    for chapter, y in layout.rows.items():
        needed = " ".join(str(number[other]) for other in graph if other in closure[chapter])
        title = html.escape(app.env.titles[chapter].astext())
        shapes.append(
            f'<a href="{app.builder.get_relative_uri(docname, chapter)}" '
            f'class="series-{layout.colours[chapter]}" data-chapter="{number[chapter]}" '
            f'data-needs="{needed}">'
            f'<rect x="{edge_x}" y="{y - ROW / 2}" width="{WIDTH - edge_x}" height="{ROW}"/>'
            f'<circle cx="{GUTTER}" cy="{y}" r="{RADIUS}"/>'
            f'<text class="number" x="{GUTTER}" y="{y + 4}">{number[chapter]}</text> '
            f'<text x="{text_x}" y="{y + 4.5}">{title}</text></a>'
        )
    return (
        f'<div class="map-frame"><svg class="chapter-map" viewBox="0 0 {WIDTH} {layout.height}" '
        f'role="group" aria-label="Which chapter builds on which">{"".join(shapes)}</svg></div>'
    )


def _tikz(app: Sphinx, graph: dict[str, list[str]]) -> str:
    layout, unit = _layout(app, graph, ROW), f"{POINTS_PER_UNIT}pt"
    lines = [rf"\begin{{center}}\begin{{tikzpicture}}[x=1pt, y=-{unit}, font=\sffamily\small]"]
    for earlier, later in layout.arcs:
        top, bottom = layout.rows[earlier], layout.rows[later]
        lines.append(
            rf"\draw[series{layout.colours[earlier]}, semithick] (-6,{top}) arc [start angle=270, "
            rf"end angle=90, x radius={layout.bulge(earlier, later)}, "
            rf"y radius={(bottom - top) / 2}];"
        )
    for caption, y in layout.captions.items():
        lines.append(rf"\node[right] at (8,{y + 3}) {{\bfseries {escape(caption)}}};")
    for chapter, y in layout.rows.items():
        title = escape(app.env.titles[chapter].astext())
        lines += [
            rf"\node[circle, draw=series{layout.colours[chapter]}, inner sep=0, minimum size=11pt] "
            rf"at (0,{y}) {{\scriptsize {chapter_number(app.env, chapter)}}};",
            rf"\node[right] at (8,{y}) {{\hyperref[\detokenize{{{chapter}::doc}}]{{{title}}}}};",
        ]
    return "\n".join([*lines, r"\end{tikzpicture}\end{center}"])


def _picture(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    if app.builder.format == "html":
        return [nodes.raw("", _svg(app, docname, _graph(app)), format="html")]
    return [nodes.raw("", _tikz(app, _graph(app)), format="latex")]


def _words(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    def title(chapter: str) -> nodes.Node:
        return link(app, docname, chapter, numbered_title(app.env, chapter))

    def number(chapter: str) -> nodes.Node:
        return link(app, docname, chapter, str(chapter_number(app.env, chapter)))

    items, graph = nodes.definition_list(classes=["demos"]), _graph(app)
    closure = everything_needed(graph)
    for chapter, needed in direct_needs(graph).items():
        listed = joined(map(title, needed), " · ") or [nodes.Text("school algebra only")]
        lines = [[nodes.Text("Needs "), *listed]]
        if len(closure[chapter]) > len(needed):
            everything = (other for other in graph if other in closure[chapter])
            lines.append([nodes.Text("In all: chapters "), *joined(map(number, everything))])
        items += entry([title(chapter)], *lines)
    if app.builder.format != "html":
        return [items]
    # Unfolded, it would be hundreds of links to tab past.
    return small_fold("What each chapter needs", items, "map-words")


def setup(app: Sphinx) -> None:
    """Add both directives."""
    add_listing(app, "chapter-map", _picture)
    add_listing(app, "chapter-needs", _words)
