"""Which stored records some code reads, by itself or through the package's functions."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

from nonvacuous_sphinx.pages.sources import defined_names, file_of, parse

READERS = ("load", "table", "provenance")
UNNAMED = ""


def imports(trees: Iterable[ast.AST]) -> dict[str, str]:
    """The full name behind each imported one."""
    found: dict[str, str] = {}
    for node in trees:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {item.asname or item.name: module + item.name for item in node.names}
    return found


def _dotted(node: ast.AST, names: dict[str, str]) -> str:
    if isinstance(node, ast.Attribute) and (owner := _dotted(node.value, names)):
        return f"{owner}.{node.attr}"
    return names.get(node.id, "") if isinstance(node, ast.Name) else ""


@cache
def _definitions(module: str) -> tuple[dict[str, ast.stmt], dict[str, str]]:
    """What a module defines, and the full name of everything that it can refer to."""
    body = parse(module).body
    defined = {name: node for node in body for name in defined_names(node)}
    return defined, imports(body) | {name: f"{module}.{name}" for name in defined}


class Records:
    """Follows names through one package, whose module ``records`` reads the stored files."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._readers = {f"{package}.records.{reader}" for reader in READERS}
        self._known: dict[str, set[str]] = {}

    def read_by(self, tree: ast.AST, names: dict[str, str]) -> Iterator[str]:
        """Their names. ``UNNAMED`` stands for one whose name is worked out as the code runs."""
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and _dotted(node.func, names) in self._readers:
                first = next(iter(node.args), None)
                yield str(first.value) if isinstance(first, ast.Constant) else UNNAMED
            elif (name := _dotted(node, names)).startswith(f"{self._package}."):
                yield from self._behind(name)

    def _behind(self, name: str) -> set[str]:
        if name not in self._known:
            self._known[name] = set()  # in case it calls itself
            module, _, last = name.rpartition(".")
            if name not in self._readers and file_of(module).is_file():
                defined, names = _definitions(module)
                if last in defined:
                    names = names | imports(ast.walk(defined[last]))
                    self._known[name] = set(self.read_by(defined[last], names))
                elif last in names and names[last].startswith(f"{self._package}."):
                    self._known[name] = self._behind(names[last])
        return self._known[name]
