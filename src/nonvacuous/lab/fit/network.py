"""Train our own network from its random start."""

from dataclasses import asdict, fields, replace
from typing import Any

from nonvacuous.corpus import Corpus
from nonvacuous.corpus.tokenizers import Gpt2Tokenizer
from nonvacuous.lab import sampling
from nonvacuous.lab.fit.recipe import Fitted, Job, Recipe
from nonvacuous.lab.network import vocabulary
from nonvacuous.lab.runtime.checkpoint import Checkpoint
from nonvacuous.lab.settings import PRESETS, Settings
from nonvacuous.lab.v1.description import Description


class NetworkRecipe(Recipe):
    """A preset, with any of its settings changed."""

    OPTIONS = ("preset", *(field.name for field in fields(Settings)))
    MAKES = "a network trained from nothing: it needs --base"

    def __init__(self, preset: str = "default", **changes: Any) -> None:
        if preset not in PRESETS:
            raise ValueError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}")
        if (names := changes.get("targets")) is not None:
            changes["targets"] = tuple(names.split(",") if isinstance(names, str) else names)
        self.settings = replace(PRESETS[preset], **changes)
        if preset == "paper":
            self.default_tokenizer = "gpt2"

    def fit(self, corpus: Corpus, job: Job) -> Fitted:
        """See :func:`train`."""
        if corpus.vocab_size == Gpt2Tokenizer.vocab_size and self.default_tokenizer != "gpt2":
            job.announce("Note: In GPT-2's tokens, --counting may prove a lower bound.")
        return train(corpus, self.settings, job)


def train(corpus: Corpus, settings: Settings, job: Job) -> Fitted:
    """Choose the tokens that it knows, train it, and encode it."""
    from nonvacuous.lab.fit.network_training import NetworkTrainer
    from nonvacuous.lab.format.network import scoring_bytes
    from nonvacuous.lab.network import codec
    from nonvacuous.lab.runtime import memory

    training = sampling.split(corpus)[0]
    shares = vocabulary.token_shares(corpus, training)
    listed = vocabulary.list_tokens(shares, len(training), settings.vocabulary)
    blueprint = settings.blueprint(corpus.vocab_size, listed)
    memory.require(scoring_bytes(blueprint))  # now, and not after the training
    saved = Checkpoint(job.checkpoint, settings, corpus.fingerprint) if job.checkpoint else None
    trainer = NetworkTrainer(corpus, training, blueprint, settings, job.device)
    trained = trainer.run(job.progress, saved)
    payload = codec.payload(Description(blueprint, trained.w, trained.log_scales))
    figures = {"settings": asdict(settings)}
    return Fitted(payload, settings.claim, settings.subsample, figures=figures, trained=trained)
