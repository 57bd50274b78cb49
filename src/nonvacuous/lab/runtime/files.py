"""Write a file so that it is either whole or untouched, and takes the place of no other."""

import os
import re
from pathlib import Path


def check_place(option: str, path: Path, corpus: Path | None, ours: str, opening: bytes) -> None:
    """Refuse now what would otherwise fail, or destroy someone's file, after the work.

    A file may be replaced if it is empty, or ``ours``: one that matches the pattern ``opening``.
    """
    if path.exists() and not path.is_file():
        raise ValueError(f"{option} must name an ordinary file, and {path} is not one")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise ValueError(
            f"{option} is in {path.parent}, which is not a folder that can be written to"
        )
    if corpus is not None and path.resolve().is_relative_to(corpus.resolve()):
        raise ValueError(f"{option} would change the corpus {corpus}; choose a file outside it")
    if path.exists():
        with path.open("rb") as file:
            start = file.read(1000)
        if start and not re.match(opening, start):
            raise ValueError(
                f"{option} would replace {path}, which is not {ours}; choose another name"
            )


def write_atomically(path: Path, content: bytes) -> None:
    """Write beside ``path``, then rename: a crash never leaves half a file under that name."""
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:  # one from writing, such as a full disk, names no file
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)
