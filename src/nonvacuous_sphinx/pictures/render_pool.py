"""Other processes that draw the figures while Sphinx reads and writes the pages."""

import multiprocessing
import traceback
from collections.abc import Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sphinx.util.parallel import parallel_available

from nonvacuous_sphinx.doctests import Block
from nonvacuous_sphinx.pictures.inputs import Session

# Drawing is more work than all the rest, so one process would leave a core idle at the end.
PROCESSES = 2


class DrawingError(Exception):
    """A figure's script failed. The message says where in it, and why."""


@dataclass(frozen=True)
class Call:
    """A function of a script, its inputs, and the page's code that gives them their values."""

    script: str
    function: str
    draws: bool
    """If so, it is given a figure before its inputs."""
    inputs: tuple[str, ...]
    code: tuple[Block, ...] = ()


class RenderPool:
    """Starts calls early, and hands over each result when it is needed.

    A drawing's result is that of ``rendering.svg`` or, given a folder for PDFs, a file and a page.
    """

    def __init__(self, pdf_folder: Path | None) -> None:
        self._pdf_folder = pdf_folder
        self._started: dict[Call, Future[dict[Call, Any]]] = {}
        context = multiprocessing.get_context("fork" if parallel_available else "spawn")
        self._pool = ProcessPoolExecutor(PROCESSES, context)  # starts at the first call

    def start(self, calls: Iterable[Call]) -> None:
        """One page's. They stay together, so that its checks run only once."""
        if new := [call for call in dict.fromkeys(calls) if call not in self._started]:
            new.sort(key=lambda call: len(call.code))
            pdf_file = self._pdf_folder and self._pdf_folder / f"drawings-{len(self._started)}.pdf"
            self._started |= dict.fromkeys(new, self._pool.submit(_work, new, pdf_file))

    def result(self, call: Call) -> Any:
        """Wait for it. If it failed, this is a ``DrawingError``."""
        self.start([call])
        return self._started[call].result()[call]

    def close(self) -> None:
        """Drop what nobody collected."""
        self._pool.shutdown(cancel_futures=True)


def _work(calls: list[Call], pdf_file: Path | None) -> dict[Call, Any]:
    from nonvacuous_sphinx.pictures import rendering  # matplotlib is slow to import

    session, made = Session(), dict[Call, Any]()
    with rendering.pdf_pages(pdf_file) if pdf_file else nullcontext(rendering.svg) as draw:
        for call in calls:
            try:
                names = session.names_after(call.code)
                inputs = {name: _own_copy(names[name]) for name in call.inputs}
                make = draw if call.draws else rendering.values
                made[call] = make(Path(call.script), call.function, **inputs)
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                lines = [f":{frame.lineno}" for frame in frames if frame.filename == call.script]
                place = call.script + "".join(lines[-1:])
                made[call] = DrawingError(f"{place}: {type(error).__name__}: {error}")
    return made


def _own_copy(value: Any) -> Any:
    """A drawing that shuffles a list, or draws from a generator, must not change the checks'."""
    with suppress(TypeError):  # a module, say
        return deepcopy(value)
    return value
