"""Guard the file that ``certify`` writes, and the checkpoint beside it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from nonvacuous.lab.certificate import FORMAT
from nonvacuous.lab.runtime.files import check_place

_OPENING = rf'\{{\s*"format": "{FORMAT}"'.encode()


def checkpoint_path(out: Path) -> Path:
    """Where training saves its state, until the certificate is written."""
    return out.with_name(f"{out.name}.checkpoint")


@contextmanager
def reserved(out: Path, corpus: Path | None) -> Iterator[None]:
    """Check ``out`` before the training, and keep other runs from it until the end."""
    check_place("--out", out, corpus, "a certificate", _OPENING)
    # The system frees the lock of a run that is killed, so a file left behind stops nobody.
    path = out.with_name(f".{out.name}.lock")
    try:
        lock = filelock.FileLock(path).acquire(blocking=False)
    except filelock.Timeout:
        raise ValueError(f"another run is writing {out}; wait, or choose another --out") from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file
                path.unlink()
