"""What the training experiments share: their reduced scale, their seeds, and one run's figures.

Set NONVACUOUS_RUN_CACHE to a folder to reuse the runs that several records have in common.
Empty that folder whenever the code changes.
"""

import hashlib
import json
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

from nonvacuous.compression import two_part_code
from nonvacuous.corpus import Corpus, read_corpus
from nonvacuous.lab.fit.network import train
from nonvacuous.lab.fit.recipe import Job
from nonvacuous.lab.proof import prove
from nonvacuous.lab.settings import PRESETS
from nonvacuous.lab.summary import summarize

SEEDS = (0, 1, 2)
REDUCED_DOCUMENTS = 40_000
REDUCED = replace(PRESETS["default"], width=24, dimension=500, steps=2000, learning_rate=0.1)


def glosses(first=0, last=REDUCED_DOCUMENTS):
    """The glosses numbered from ``first`` up to ``last``. They are shipped in a random order."""
    whole = read_corpus()
    tokens = whole.tokens[whole.offsets[first] : whole.offsets[last]]
    return Corpus.from_tokens(tokens, whole.vocab_size)


def network_run(corpus, settings):
    """Train and prove, with m the training documents alone, as a version 1 certificate has it.

    These experiments set the training loss beside the held-out one, and so keep the two apart.
    """
    fitted = train(corpus, settings, Job())
    return prove(replace(fitted, payload=replace(fitted.payload, version=1)), corpus)


def measure(corpus, settings):
    """One run's summary, with the length of the two-part code for its training documents."""
    began = time.process_time()
    figures = summarize(network_run(corpus, settings))
    tokens, loss = figures["scored_tokens"], figures["empirical_token_risk"]
    code = two_part_code.bits_per_token(figures["size_bits"], loss, tokens)
    figures |= {"data_bits": loss * tokens, "two_part_bits": code * tokens}
    figures["cpu_seconds"] = time.process_time() - began
    print(f"{figures['bound']:.4f} {figures['cpu_seconds']:.0f} s {settings}", file=sys.stderr)
    return figures


def over_seeds(corpus, **changes):
    """A run for each seed, at the reduced scale with these changes to its settings."""
    return [cached(measure, corpus, replace(REDUCED, seed=seed, **changes)) for seed in SEEDS]


def cached(run, corpus, settings):
    """What ``run(corpus, settings)`` returns, kept in the cache if there is one."""
    folder = os.environ.get("NONVACUOUS_RUN_CACHE")
    if folder is None:
        return run(corpus, settings)
    name = f"{run.__name__} {corpus.fingerprint} {len(corpus)} {settings}"
    file = Path(folder) / f"{hashlib.sha256(name.encode()).hexdigest()}.json"
    if not file.exists():
        file.write_text(json.dumps(run(corpus, settings)), "utf-8")
    return json.loads(file.read_text("utf-8"))
