"""Other processes that draw the figures while Sphinx reads and writes the pages."""

import multiprocessing
import traceback
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from sphinx.util.parallel import parallel_available

from nonvacuous_sphinx.doctests import Block
from nonvacuous_sphinx.pictures.inputs import Session

# Drawing is more work than all the rest, so one process would leave a core idle at the end.
PROCESSES = 2

Product = Literal["svg", "pdf", "values"]
"""Which function of ``rendering`` makes it."""


class DrawingError(Exception):
    """A figure's script failed. The message says where in it, and why."""


@dataclass(frozen=True)
class Call:
    """A function of a script, its inputs, and the page's code that gives them their values."""

    script: str
    function: str
    inputs: tuple[str, ...] = ()
    code: tuple[Block, ...] = ()


Job = tuple[Call, Product]


class RenderPool:
    """Starts jobs early, and hands over each result when it is needed."""

    def __init__(self, pdf_folder: Path) -> None:
        self._pdf_folder = pdf_folder
        self._started: dict[Job, Future[dict[Job, Any]]] = {}
        context = multiprocessing.get_context("fork" if parallel_available else "spawn")
        self._pool = ProcessPoolExecutor(PROCESSES, context)  # starts at the first job

    def start(self, jobs: Sequence[Job]) -> None:
        """One page's. They stay together, so that its checks run only once."""
        if new := [job for job in dict.fromkeys(jobs) if job not in self._started]:
            new.sort(key=lambda job: len(job[0].code))
            pdf_file = self._pdf_folder / f"drawings-{len(self._started)}.pdf"
            self._started |= dict.fromkeys(new, self._pool.submit(_work, new, pdf_file))

    def result(self, job: Job) -> Any:
        """Wait for it."""
        self.start([job])
        made = self._started[job].result()[job]
        if isinstance(made, DrawingError):
            raise made
        return made

    def close(self) -> None:
        """Drop what nobody collected."""
        self._pool.shutdown(cancel_futures=True)


def _work(jobs: list[Job], pdf_file: Path) -> dict[Job, Any]:
    """Each job's product, or else its ``DrawingError``."""
    from nonvacuous_sphinx.pictures import rendering  # matplotlib is slow to import

    session, made = Session(), dict[Job, Any]()
    with rendering.pdf_pages(pdf_file) as pages:
        for job in jobs:
            call, product = job
            script = Path(call.script)
            try:
                names = session.names_after(call.code)
                inputs = {name: _own_copy(names[name]) for name in call.inputs}
                if product == "pdf":
                    made[job] = pdf_file.name, rendering.pdf(pages, script, call.function, **inputs)
                else:
                    made[job] = getattr(rendering, product)(script, call.function, **inputs)
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                lines = [f":{frame.lineno}" for frame in frames if frame.filename == call.script]
                place = call.script + "".join(lines[-1:])
                made[job] = DrawingError(f"{place}: {type(error).__name__}: {error}")
    return made


def _own_copy(value: Any) -> Any:
    """A drawing that shuffles a list, or draws from a generator, must not change the checks'."""
    with suppress(TypeError):  # a module, say
        return deepcopy(value)
    return value
