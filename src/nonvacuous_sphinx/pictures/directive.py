"""``{drawing} function``: a figure drawn, at build time, by ``figures/PAGE.py`` beside the page."""

import html
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec
from sphinx.writers.html5 import HTML5Translator
from sphinx.writers.latex import LaTeXTranslator

from nonvacuous_sphinx.book import chapters, complain, facts
from nonvacuous_sphinx.doctests import as_block
from nonvacuous_sphinx.pictures import inputs
from nonvacuous_sphinx.pictures.inputs import drawing
from nonvacuous_sphinx.pictures.render_pool import Call, DrawingError, RenderPool

PRINT_SIZE = r"width=\linewidth,height=0.6\textheight,keepaspectratio"


class Drawing(SphinxDirective):
    """The content is the caption; ``:alt:`` is for readers who cannot see the picture.

    ``:play: NAME`` lets a script replace the picture with one that moves (see ``playable``).
    """

    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "alt": directives.unchanged_required,
        "name": directives.unchanged_required,
        "play": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        """Find the function. It is run only by a build that shows pictures."""
        owner, _, function = self.arguments[0].rpartition(":")  # docs/part/page:function borrows
        page = self.env.doc2path(owner or self.env.docname)
        script = Path(page.parent, "figures", f"{page.stem.replace('-', '_')}.py")
        calls = {"picture": self._call(script, function, draws=True)}
        if "play" in self.options and self.config.playable_values:
            values = Path(self.env.srcdir, self.config.playable_values)
            calls["values"] = self._call(values, self.options["play"], draws=False)
        content = self.parse_content_to_nodes()
        if "alt" not in self.options or len(content) != 1:
            raise self.error("a drawing needs an ':alt:' line and a caption of one paragraph")
        facts(self.env, "scripts").setdefault(self.env.docname, set()).add(str(script))
        picture = drawing(calls=calls, alt=self.options["alt"], play=self.options.get("play"))
        caption = nodes.caption("", "", *content[0].children)
        caption.source, caption.line = content[0].source, content[0].line
        figure = nodes.figure("", picture, caption)
        self.set_source_info(figure)
        self.add_name(figure)
        return [figure]

    def _call(self, script: Path, function: str, *, draws: bool) -> Call:
        try:
            names = inputs.parameters(script, function)
        except FileNotFoundError:
            names = None
        except SyntaxError as error:
            raise self.error(f"{script}:{error.lineno}: {error.msg}") from error
        if names is None:
            raise self.error(f"{script} has no function {function}({'figure' if draws else ''})")
        self.env.note_dependency(script)
        return Call(str(script), function, draws, tuple(names[1:] if draws else names))


def _open_pool(app: Sphinx) -> None:
    if app.builder.format in ("html", "latex"):
        pdf_folder = Path(app.outdir) if app.builder.format == "latex" else None
        pool = vars(app.builder)["render_pool"] = RenderPool(pdf_folder)
        app.connect("build-finished", lambda *_: pool.close())


def _with_code(call: Call, node: drawing, blocks: list[nodes.literal_block]) -> Call:
    code = tuple(map(as_block, blocks)) if call.inputs else ()
    if missing := sorted(set(call.inputs) - inputs.names_set_by(code)):
        advice = "set that in the next {checks} block, or in an earlier one"
        complain(f"{call.function} takes {', '.join(missing)}: {advice}", node.parent)
    return replace(call, code=code)


def _start_drawings(app: Sphinx, page: nodes.document) -> None:
    calls: list[Call] = []
    for node, blocks in inputs.blocks_through_passages(page):
        node["calls"] = {key: _with_code(call, node, blocks) for key, call in node["calls"].items()}
        calls += node["calls"].values()
    if pool := vars(app.builder).get("render_pool"):
        pool.start(call for call in calls if call.draws or app.builder.format == "html")


def collect(builder: Builder, node: drawing, part: str = "picture") -> Any:
    """Wait for one of a drawing's calls. A failure is reported at the directive, and gives None."""
    made = vars(builder)["render_pool"].result(call := node["calls"][part])
    if isinstance(made, DrawingError):
        complain(f"the drawing {call.function} failed at {made}", node.parent)
        return None
    return made


def _write_html(translator: HTML5Translator, node: drawing) -> None:
    """The node keeps its ``svg``, for the page's notebook."""
    node["svg"], faults = collect(translator.builder, node) or ("", [])
    opening = f'<div class="drawing" role="img" aria-label="{html.escape(node["alt"])}">'
    translator.body.append(f"{opening}{node['svg']}</div>")
    for fault in faults:
        complain(f"in the drawing {node['calls']['picture'].function}, {fault}", node.parent)
    raise nodes.SkipNode


def _write_latex(translator: LaTeXTranslator, node: drawing) -> None:
    if picture := collect(translator.builder, node):
        file, page = picture
        options = f"page={page},{PRINT_SIZE}"
        translator.body.append(rf"\noindent\includegraphics[{options}]{{{file}}}" + "\n")
    raise nodes.SkipNode


def _number_only_in_chapters(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Elsewhere a figure would be a bare "Fig. 1", which could pass for the paper's."""
    for docname in env.toc_fignumbers.keys() - chapters(env):
        env.toc_fignumbers[docname].pop("figure", None)
    return []


def setup(app: Sphinx) -> None:
    """Add the directive."""
    app.add_node(drawing, html=(_write_html, None), latex=(_write_latex, None))
    app.add_directive("drawing", Drawing)
    app.connect("builder-inited", _open_pool)
    app.connect("doctree-read", _start_drawings)
    app.connect("env-get-updated", _number_only_in_chapters, priority=900)
