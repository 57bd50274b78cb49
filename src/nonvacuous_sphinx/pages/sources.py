"""Read a package's modules without importing them, so that none needs torch."""

import ast
from functools import cache
from importlib import resources
from pathlib import Path


def file_of(module: str) -> Path:
    """Where a module's source is, if there is such a module."""
    package, *parts = module.split(".")
    path = Path(str(resources.files(package)), *parts)
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def parse(module: str) -> ast.Module:
    """A module's syntax tree."""
    return parse_file(file_of(module))


def parse_file(file: Path) -> ast.Module:
    """Its callers share the tree, and must not change it."""
    return _tree(file.read_text("utf-8"), file)


@cache
def _tree(source: str, file: Path) -> ast.Module:
    return ast.parse(source, filename=file)


def defined_names(statement: ast.stmt) -> list[str]:
    """The names that an assignment, a function or a class sets. None for any other statement."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]):
            return [name]
        case ast.Assign(targets=[ast.Tuple(elements)]):
            return [element.id for element in elements if isinstance(element, ast.Name)]
    return []
