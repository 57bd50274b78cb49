"""``{api-reference} package``: the names in each folder's ``__all__``, and a line on each module.

griffe reads the source and imports none of it, so the page needs no torch.
"""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import ClassVar

import griffe
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from nonvacuous_sphinx.pages.generated import fill, link, placeholder
from nonvacuous_sphinx.rules.statements import statements

CODE = re.compile(r"``(?P<literal>.+?)``|:\w+:`~?(?P<name>[\w.]+)`", re.DOTALL)
LONGEST_VALUE_SHOWN = 60

Item = griffe.Object | griffe.Alias


@cache
def _folders(package: str) -> dict[str, Item]:
    """The package and its subpackages, by name."""
    # Without its extensions, griffe does not repeat a dataclass's fields as a constructor.
    found = [griffe.load(package, allow_inspection=False, extensions=griffe.Extensions())]
    for folder in found:
        found += [module for module in _modules(folder) if module.is_init_module]
    return {folder.path: folder for folder in found}


def _modules(folder: Item) -> list[Item]:
    """The public ones, and the subpackages."""
    own = [item for name, item in sorted(folder.members.items()) if not name.startswith("_")]
    return [item for item in own if not item.is_alias and item.is_module]


def _members(owner: Item) -> list[Item]:
    """What a folder exports, or what a class declares outside its constructor."""
    if owner.is_module:
        items = [owner.members[str(name)] for name in owner.exports or ()]
    else:
        init = owner.members.get("__init__")
        within = range(init.lineno or 0, (init.endlineno or 0) + 1) if init else ()
        items = [item for item in owner.all_members.values() if item.lineno not in within]
    return [item for item in items if not item.name.startswith("_") and not item.is_module]


def _descendants(owner: Item) -> Iterator[Item]:
    for member in _members(owner):
        yield member
        yield from _descendants(member)


def _signature(item: Item) -> str:
    """What follows its name."""
    target = item.final_target if isinstance(item, griffe.Alias) else item
    if isinstance(target, griffe.Function | griffe.Class):
        text = target.signature(return_type=target.is_function).removeprefix(target.name)
        return re.sub(r"(?<=\()(?:self|cls)\b(?:, )?", "", text, count=1).replace(" -> ", " → ")
    assert isinstance(target, griffe.Attribute)
    separator = " → " if "property" in target.labels else ": "
    annotation = f"{separator}{target.annotation}" if target.annotation else ""
    value = str(target.value) if len(str(target.value)) <= LONGEST_VALUE_SHOWN else "…"
    return f"{annotation} = {value}" if target.value else annotation


class ApiReference(SphinxDirective):
    """A section a folder. ``:order:`` names the folders that come first.

    Each name becomes a target for ``{py:func}`` and its kin.
    """

    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {"order": str.split}

    def run(self) -> list[nodes.Node]:
        """The text is written last, when the labels that docstrings name are known."""
        folders, sections = _folders(self.arguments[0]), list[nodes.Node]()
        for name in sorted(folders, key=self._place):
            try:
                self._note(folders[name])
            except (KeyError, griffe.AliasResolutionError) as error:
                raise self.error(f"{name} lacks a name of its __all__: {error}") from error
            section = nodes.section("", ids=[f"module-{name}"], classes=["generated"])
            section += [nodes.title("", name), placeholder("api folder", folder=name)]
            sections.append(section)
        return sections

    def _note(self, folder: Item) -> None:
        """Each name under its public path. The path at which it is defined leads there too."""
        python = self.env.domains.python_domain
        for module in (folder, *(it for it in _modules(folder) if not it.is_init_module)):
            anchor = f"module-{module.path}"  # {py:mod} looks in both tables
            python.note_object(module.path, "module", anchor)
            python.note_module(module.path, anchor, synopsis="", platform="", deprecated=False)
        for exported in _members(folder):
            for item in (exported, *_descendants(exported)):
                is_callable = item.is_function or "property" in item.labels
                kinds = ("data", "function") if item is exported else ("attribute", "method")
                kind = "class" if item.is_class else kinds[is_callable]
                python.note_object(item.path, kind, item.path)
                defined = exported.canonical_path + item.path.removeprefix(exported.path)
                if defined not in python.objects:
                    python.note_object(defined, kind, item.path, aliased=True)

    def _place(self, folder: str) -> tuple[int, str]:
        order = ["", *self.options.get("order", ())]
        top = folder.removeprefix(self.arguments[0])[1:].partition(".")[0]
        return order.index(top) if top in order else len(order), folder


class Writer:
    """Turns one folder's description into nodes."""

    def __init__(self, app: Sphinx, docname: str, folder: Item) -> None:
        self.app, self.docname, self.folder = app, docname, folder
        self.statements = statements(app.env)

    def docstring(self, item: Item) -> list[nodes.Element]:
        """Paragraphs, with anything laid out by hand kept as it is."""
        return [
            nodes.literal_block(laid_out := textwrap.dedent(block), laid_out, language="text")
            if re.search(r"(?m)^(?: {2}|>>>|[-*] )", block)
            else nodes.paragraph("", "", *self._inline(block))
            for block in (item.docstring.value if item.docstring else "").split("\n\n")
            if block.strip()
        ]

    def members(self, owner: Item) -> list[nodes.Node]:
        """What a folder or a class holds."""
        items = nodes.definition_list(classes=["api"])
        for item in _members(owner):
            prefix, name = "class " if item.is_class else "", nodes.strong("", item.name)
            term = nodes.term("", prefix, name, nodes.Text(_signature(item)), ids=[item.path])
            body = nodes.definition("", *self.docstring(item), *self.members(item))
            items += nodes.definition_list_item("", term, body)
        return [items] if items.children else []

    def summaries(self) -> list[nodes.Node]:
        """A line on each module."""
        listed = nodes.bullet_list()
        for module in (it for it in _modules(self.folder) if not it.is_init_module):
            summary = [part for first in self.docstring(module)[:1] for part in first.children]
            name = nodes.literal("", module.name)
            line = nodes.paragraph("", "", name, nodes.Text(": "), *summary)
            listed += nodes.list_item("", nodes.container("", line, ids=[f"module-{module.path}"]))
        return [nodes.rubric("", "Modules"), listed] if listed.children else []

    def _inline(self, text: str) -> list[nodes.Node]:
        parts: list[nodes.Node] = []
        end = 0
        for match in CODE.finditer(text):
            parts += [nodes.Text(text[end : match.start()]), self._code(match)]
            end = match.end()
        return [*parts, nodes.Text(text[end:])]

    def _code(self, match: re.Match[str]) -> nodes.Node:
        text = match["literal"] or match["name"]
        if text in self.statements:
            return link(self.app, self.docname, self.statements[text].docname, text, text)
        objects = self.app.env.domains.python_domain.objects
        target = objects.get(f"{self.folder.path}.{text}") or objects.get(text)
        if match["name"] and target:
            return link(self.app, self.docname, target.docname, text, target.node_id)
        return nodes.literal("", text)


def _folder(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    folder = _folders(node["folder"].partition(".")[0])[node["folder"]]
    writer = Writer(app, docname, folder)
    if app.builder.format == "html":
        return [*writer.docstring(folder), *writer.members(folder), *writer.summaries()]
    # Print keeps the summaries, and lets a reference to any name land on its folder.
    anchors = [item.path for item in _descendants(folder)]
    return [nodes.container("", *writer.docstring(folder)[:1], ids=anchors), *writer.summaries()]


def setup(app: Sphinx) -> None:
    """Add the directive."""
    app.add_directive("api-reference", ApiReference)
    fill(app, "api folder", _folder)
