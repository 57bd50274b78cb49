"""Write beside each page what its scripts need: its doctests, and the lines behind each number."""

import ast
import doctest
from collections import defaultdict
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import find, inside, page_name
from nonvacuous_sphinx.html_site import Context, after_page, as_json, json_element, write
from nonvacuous_sphinx.inpage import slices, stored
from nonvacuous_sphinx.inpage.runtime import digest
from nonvacuous_sphinx.inpage.slices import Program, Statement
from nonvacuous_sphinx.numbers.blocks import code_of, examples_in, is_check, is_doctest
from nonvacuous_sphinx.runnable import code

WORK = (ast.Call, ast.BinOp, ast.Compare)


class Page:
    """A page's ``blocks``, the ``examples`` that print, and the ``lines`` that both refer to."""

    def __init__(self, records: stored.Records, paper_module: str) -> None:
        self.blocks: list[dict[str, object]] = []
        self.examples: dict[str, list[dict[str, object]]] = {}
        self.lines: dict[str, int] = {}
        self._records, self._paper = records, paper_module
        self._programs: dict[int, Program] = defaultdict(Program)
        self._start: int | None = None
        self._read: dict[int, tuple[Statement, set[str]]] = {}

    def add(self, box: nodes.Element) -> None:
        """An erratum's box has names of its own, as it has on its own page."""
        scope, name, text = id(inside(box, "erratum")), box["ids"][0], code_of(box)
        program, examples = self._programs[scope], examples_in(text)
        parts = [list(slices.statements(code.statement(example))) for example in examples]
        before = program.needed_by([statement for part in parts for statement in part])
        block: dict[str, object] = {"id": name, "text": text, "isAlone": not is_check(box)}
        block["scope"] = list(self._programs).index(scope)
        if not code.typed_commands(text):
            own = "".join(map(code.statement, examples)).rstrip()
            block["code"] = self._numbered([*_lines(before if is_check(box) else []), own])
        self.blocks.append(block)
        # An example that the page shows is short, and is meant to be read whole.
        self._start = None if is_check(box) else len(program.statements)
        for example, part in zip(examples, parts, strict=True):
            if example.want and part:
                want = example.want.replace(doctest.BLANKLINE_MARKER, "")
                part[-1].printed = example.exc_msg or want
                self.examples[f"{name}-{example.lineno}"] = list(self._ways(program, example, part))
            for statement in part:
                program.add(statement)

    def _ways(
        self, program: Program, example: doctest.Example, part: list[Statement]
    ) -> Iterator[dict[str, object]]:
        """The lines behind all that an example prints, and then those behind each value in it."""
        first_line = example.lineno + example.source.count("\n")
        last_line = first_line + example.want.count("\n") - 1
        yield {**self._slice(program, part), "lastLine": last_line}
        if len(part) == 1 and not program.is_affected_by(part[0]):
            for statement in slices.fields(part[0]):
                if any(letter.isdigit() for letter in statement.printed):
                    yield self._slice(program, [statement])

    def _slice(self, program: Program, last: list[Statement]) -> dict[str, object]:
        earlier = (
            program.needed_by(last) if self._start is None else program.statements[self._start :]
        )
        needed = [*earlier, *last]
        names = stored.imports(statement.tree for statement in needed)
        shown = "".join(statement.printed for statement in needed).rstrip("\n")
        found: dict[str, object] = {"shown": shown, "code": self._numbered(_lines(needed))}
        for statement in needed:
            if id(statement) not in self._read:
                records = set(self._records.read_by(statement.tree, names))
                self._read[id(statement)] = statement, records
        if read := sorted(set().union(*(self._read[id(it)][1] for it in needed))):
            found["records"] = read
        elif sum(isinstance(node, WORK) for it in needed for node in ast.walk(it.tree)) <= 1:
            if not names:
                found["given"] = "input"
            elif all(f"{name}.".startswith(f"{self._paper}.") for name in names.values()):
                found["given"] = "paper"
        return found

    def _numbered(self, lines: list[str]) -> list[int]:
        return [self.lines.setdefault(line, len(self.lines)) for line in lines]


def _lines(needed: list[Statement]) -> list[str]:
    """As a person would set them out: the imports first, and one line for each module."""
    imports = {it.code for it in needed if it.is_import}
    if len(imports) != len(stored.imports(it.tree for it in needed)):  # one name, two meanings
        return [it.code for it in needed]
    taken = defaultdict(list)
    for line in sorted(imports, key=lambda line: (line.startswith("from"), line)):
        module, _, name = line.partition("import ")
        taken[module].append(name)
    opening = [f"{module}import {', '.join(names)}" for module, names in taken.items()]
    return [*opening, *([""] if opening else []), *(it.code for it in needed if not it.is_import)]


def _write_checks(app: Sphinx, docname: str, boxes: list[nodes.Element]) -> str:
    """The file's address, from its page. It is a script, so that it loads from a disk too."""
    records = vars(app.builder).setdefault("records", stored.Records(app.config.checked_package))
    page = Page(records, app.config.paper_module)
    for box in boxes:
        try:
            page.add(box)
        except (SyntaxError, ValueError):
            continue  # `make doctest` says what is wrong with it
    data = {"blocks": page.blocks, "examples": page.examples, "lines": list(page.lines)}
    script = f"window.pageChecks = {as_json(data)};\n"
    write(app, f"{docname}.checks.js", script)
    return f"{page_name(docname)}.checks.js?v={digest(script.encode())}"


def _add_to_page(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    if not app.config.browser_python_cache:
        return
    found = find(page, nodes.literal_block)
    boxes: list[nodes.Element] = [box for box in found if is_doctest(box) and box["ids"]]
    if boxes:
        checks = _write_checks(app, docname, boxes)
        facts = {"runtime": vars(app.builder)["runtime"], "checks": checks}
        context["body"] += json_element('id="page-python"', facts)
        for script in ("python.js", "bench.js", "numbers.js"):
            app.add_js_file(f"inpage/{script}", priority=620, loading_method="defer")


def setup(app: Sphinx) -> None:
    """Give each page that has doctests its scripts."""
    app.setup_extension("nonvacuous_sphinx.inpage.runtime")
    app.setup_extension("nonvacuous_sphinx.inpage.exercises")
    after_page(app, _add_to_page)
