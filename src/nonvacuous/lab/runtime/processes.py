"""Share work among the processes that ``torchrun`` starts. Alone, a process does all of it."""

import importlib
import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import torch
from torch import Tensor, distributed
from torch.distributed.rendezvous import rendezvous

Item = TypeVar("Item")
_GROUPS = itertools.count()


@contextmanager
def joined(device: str) -> Iterator[str]:
    """Check the device, and join the other processes if there are any. Yields the device to use."""
    several = _is_one_of_several()
    if several:
        device = _own_device(device)
    joining = several and not distributed.is_initialized()  # a caller's own group is left open
    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):
        raise ValueError(f"torch cannot use the device {device!r} here; try --device cpu") from None
    if joining:
        # Torch's optimizers load this module, whose default arguments keep whatever group exists
        # then. A kept group's threads outlive it, and can abort Python as it exits.
        importlib.import_module("torch.distributed.nn.functional")
        if device.startswith("cuda"):
            torch.cuda.set_device(device)
        # Torchrun's store outlives a group, so the next group would find the last one's addresses.
        store, rank, size = next(rendezvous("env://"))
        prefix = f"nonvacuous/{next(_GROUPS)}"
        store = distributed.PrefixStore(prefix, store)  # type: ignore[attr-defined]
        backend = "cpu:gloo,cuda:nccl" if "cuda" in device else "gloo"
        distributed.init_process_group(backend, store=store, rank=rank, world_size=size)
        all_reduce(torch.zeros(1))  # so that none leaves while another is still connecting
    try:
        yield device
    finally:
        if joining:
            distributed.destroy_process_group()


def _is_one_of_several() -> bool:
    """A cluster may set WORLD_SIZE for a process that runs alone."""
    return "RANK" in os.environ and int(os.environ.get("WORLD_SIZE", "1")) > 1


def _own_device(device: str) -> str:
    """Each of a machine's processes takes its own GPU."""
    if device.startswith("cuda:") and int(os.environ.get("LOCAL_WORLD_SIZE", "1")) > 1:
        raise ValueError(
            f"--device {device} would put every process on one GPU: say --device cuda, and "
            "choose the GPUs with CUDA_VISIBLE_DEVICES"
        )
    return f"cuda:{os.environ.get('LOCAL_RANK', '0')}" if device == "cuda" else device


def count() -> int:
    """How many processes there are."""
    return distributed.get_world_size() if distributed.is_initialized() else 1


def is_main() -> bool:
    """Whether this is the process that prints and writes files, inside :func:`joined` or after."""
    if distributed.is_initialized():
        return distributed.get_rank() == 0
    return not _is_one_of_several() or os.environ["RANK"] == "0"


def shard(items: Sequence[Item]) -> Sequence[Item]:
    """The items that fall to this process."""
    return items[distributed.get_rank() :: count()] if distributed.is_initialized() else items


def all_reduce(tensor: Tensor) -> Tensor:
    """Replace ``tensor``, in every process, by its sum over them all."""
    if distributed.is_initialized():
        distributed.all_reduce(tensor)
    return tensor
