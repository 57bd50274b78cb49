"""For torchrun: run each command in turn, and fail if a process group's threads stay behind.

A thread that is still running when Python exits aborts the process, now and then.
"""

import sys
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from nonvacuous import certify
from nonvacuous.cli import main
from nonvacuous.lab.runtime import processes


def gloo_threads():
    names = []
    for thread in Path("/proc/self/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            names.append((thread / "comm").read_text("utf-8").strip())
    return [name for name in names if "gloo" in name]


with processes.joined("cpu"):
    import torch.distributed.nn.functional  # noqa: F401 - as transformers does, in mid-run

for is_gap, arguments in groupby(sys.argv[1:], ";".__eq__):
    assert is_gap or main(list(arguments)) == 0

with processes.joined("cpu"):  # as a caller with a group of its own would
    certify(["a", "b"], preset="quick", steps=1, progress=False)
    assert gloo_threads(), "torch has renamed its threads, so this test no longer sees them"

# Linux may list a thread for a moment after it has been joined.
deadline = time.monotonic() + 10
while gloo_threads() and time.monotonic() < deadline:
    time.sleep(0.05)
assert not gloo_threads(), f"still running: {gloo_threads()}"
