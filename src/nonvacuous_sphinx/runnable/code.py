"""The code of a box, rewritten for the place where it will run: a script, a console or a shell."""

import ast
import doctest
import re
import textwrap
from collections.abc import Iterable

COMPOUND = (
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef),
    *(ast.If, ast.For, ast.While, ast.With, ast.Try, ast.TryStar, ast.Match),
)
IMPORT_HOOK = "from sys import displayhook  # shows a value as the >>> prompt does\n"
DOCTEST_FLAG = re.compile(r" *# *doctest:.*")
PROMPTED_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
SHELL_COMMENT = re.compile(r"""('[^']*'|"[^"]*")|^ *#.*\n?| +#.*""", re.MULTILINE)


def statement(example: doctest.Example) -> str:
    """An example's code. An error that the page shows on purpose is printed, and stops nothing."""
    source = DOCTEST_FLAG.sub("", example.source)
    if example.exc_msg is None:
        return source
    report = 'print(f"{type(error).__name__}: {error}")'
    return f"try:\n{textwrap.indent(source, '    ')}except Exception as error:\n    {report}\n"


def for_script(example: doctest.Example) -> str:
    """The prompt shows a bare value, even within a loop. A script must ask for that."""
    source = statement(example)
    if example.exc_msg or not example.want:
        return source
    tree = ast.parse(source)
    bare = [node for node in ast.walk(tree) if isinstance(node, ast.Expr) and not _prints(node)]
    for node in bare:
        node.value = ast.Call(ast.Name("displayhook"), [node.value], [])
    return f"{ast.unparse(tree)}\n" if bare else source


def _prints(node: ast.Expr) -> bool:
    return isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"


def for_console(program: str) -> str:
    """Python's console ends an indented block at the first empty line, and only there."""
    tree, lines = ast.parse(program), program.splitlines()
    blocks = [node for node in tree.body if isinstance(node, COMPOUND)]
    texts = [node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.JoinedStr)]
    within_blocks = _line_numbers(blocks) - _line_numbers(texts)
    ends = {block.end_lineno for block in blocks}
    kept = []
    for number, line in enumerate(lines, start=1):
        if line.strip() or number not in within_blocks:
            kept.append(line)
        if number in ends and lines[number : number + 1] != [""]:
            kept.append("")
    return "\n".join(kept)


def _line_numbers(parts: Iterable[ast.stmt | ast.expr]) -> set[int]:
    return {line for part in parts for line in range(part.lineno, (part.end_lineno or 0) + 1)}


def typed_commands(transcript: str) -> str:
    """What follows each ``$`` prompt."""
    return "\n".join(PROMPTED_COMMAND.findall(transcript))


def for_shell(commands: str) -> str:
    """Without comments, which the Mac's shell would take for arguments."""
    return SHELL_COMMENT.sub(lambda match: match[1] or "", commands).strip()
