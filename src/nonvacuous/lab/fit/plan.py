"""The choices of a run on a pretrained base, with defaults that suit the corpus and the machine."""

import math
import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch

from nonvacuous.corpus import Corpus
from nonvacuous.lab import sampling
from nonvacuous.lab.format import threads
from nonvacuous.lab.format.hypothesis import Predictor
from nonvacuous.lab.format.precision import full_float32
from nonvacuous.lab.format.windows import Batch, Windows
from nonvacuous.lab.pretrained.adapter import check_sizes
from nonvacuous.lab.pretrained.files import Base
from nonvacuous.lab.runtime import processes
from nonvacuous.lab.settings import MAX_SUBSAMPLE, check_training

TRAINING_CONTEXT, CHAT_TRAINING_CONTEXT = 128, 256
"""An answer is best learned with its question in view."""
STEP_TOKENS, MICRO_BATCH_TOKENS = 512, 1024
DOCUMENTS_A_NUMBER, FEWEST_NUMBERS, MOST_NUMBERS = 100, 32, 2000
"""d grows with the corpus, so that each document bears about the same share of its bits."""
BIAS_BATCHES = 12
CORE_OPERATIONS, ACCELERATOR_OPERATIONS = 4e12, 2e15
"""What one of each is asked to spend on the subsample: a minute or two. Nothing is timed, so a
busy machine draws as many documents as an idle one."""
FEWEST_CORES = 2
FEWEST_SCORED = 250
PAIRED_COST = 1.4
"""A fine-tune's subsample is this many times smaller, because its base scores it too."""
HELD_OUT_SHARE = 4
"""This many times fewer held-out documents are scored."""
PROBE_WINDOWS, PROBE_WIDTH = 4, 64


@dataclass(frozen=True)
class Tuning:
    """How an adapter is trained. ``Settings`` explains each field. With no steps there is none."""

    dimension: int
    batch: int
    micro_batch: int
    steps: int = 100
    rank: int = 4
    levels: int = 9
    learning_rate: float = 0.2
    rate_weight: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        check_sizes(self.rank, self.dimension, self.levels, self.seed)
        check_training(self)


def tuning_for(corpus: Corpus, base: Base, **chosen: Any) -> Tuning:
    """What was ``chosen``, and for the rest what suits the corpus, on any machine."""
    window_tokens = _window_tokens(corpus, base)
    defaults = Tuning(
        dimension=min(max(len(corpus) // DOCUMENTS_A_NUMBER, FEWEST_NUMBERS), MOST_NUMBERS),
        batch=math.ceil(STEP_TOKENS / window_tokens),
        micro_batch=math.ceil(MICRO_BATCH_TOKENS / window_tokens),
    )
    return replace(defaults, **chosen)


def training_windows(corpus: Corpus, base: Base) -> Windows:
    """Shorter than scoring's, so that a step of few tokens still sees several documents."""
    context = min(TRAINING_CONTEXT if corpus.mask is None else CHAT_TRAINING_CONTEXT, base.context)
    return Windows(corpus, context, context // 4)


def training_precision(device: str) -> torch.dtype:
    """bfloat16 where the hardware multiplies it. No bound depends on how a model was trained."""
    if device.startswith("cuda"):
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32


def scoring_rate(model: Predictor, device: str) -> float:
    """Tokens a second over all processes, if nothing else were running. No text is used."""
    shape = PROBE_WINDOWS, min(PROBE_WIDTH, model.batching.context)
    if device != "cpu":
        shape = model.batching.tokens // shape[1], shape[1]
    tokens = np.random.default_rng(0).integers(model.vocab_size, size=shape)
    clock = time.process_time if device == "cpu" else time.perf_counter
    workers, seconds = torch.get_num_threads() if device == "cpu" else 1, []
    with full_float32(), threads.side_by_side(device == "cpu"):
        for _ in range(2):  # the first call also compiles
            start = clock()
            model.predict(Batch(tokens, tokens, tokens >= 0))
            seconds.append(max(clock() - start, 1e-3))
    return float(processes.all_reduce(torch.tensor(workers * tokens.size / min(seconds))))


def choose_subsample(
    corpus: Corpus, base: Base, tuning: Tuning, device: str, wanted: int | None
) -> int | None:
    """n, or None to score every document, which is tighter than drawing as many."""
    if wanted is not None:
        return wanted if wanted < len(corpus) else None
    own = CORE_OPERATIONS * torch.get_num_threads() if device == "cpu" else ACCELERATOR_OPERATIONS
    budget = max(float(processes.all_reduce(torch.tensor(own))), FEWEST_CORES * CORE_OPERATIONS)
    affordable = budget / (2 * base.parameters) * len(corpus) / len(corpus.tokens)

    def rounded(size: float) -> int:
        return min(FEWEST_SCORED * max(1, round(size / FEWEST_SCORED)), MAX_SUBSAMPLE)

    if rounded(affordable) >= len(corpus):
        return None
    return rounded(affordable / PAIRED_COST if tuning.steps else affordable)


def side_sample_size(subsample: int) -> int:
    """How many held-out documents are scored."""
    return max(subsample // HELD_OUT_SHARE, min(subsample, FEWEST_SCORED))


def expected_seconds(
    corpus: Corpus, base: Base, tuning: Tuning, subsample: int | None, rate: float, device: str
) -> float:
    """A rough total, from the ``rate`` of scoring."""
    documents = (subsample or len(corpus)) * (2 if tuning.steps else 1)
    if subsample:
        documents += min(side_sample_size(subsample), len(sampling.split(corpus)[1]))
    # Training passes each token forward and back, and bfloat16 about doubles the speed.
    cost_factor = 1 if training_precision(device) == torch.bfloat16 else 2
    batches = cost_factor * tuning.steps + min(BIAS_BATCHES, tuning.steps)
    trained = batches * tuning.batch * _window_tokens(corpus, base)
    return (1.1 * documents * len(corpus.tokens) / len(corpus) + trained) / rate


def _window_tokens(corpus: Corpus, base: Base) -> float:
    return float(np.diff(corpus.offsets).clip(max=training_windows(corpus, base).context).mean())
