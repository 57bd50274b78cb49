"""Take a pretrained model as it is, or train an adapter on it."""

from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from nonvacuous.corpus import Corpus
from nonvacuous.corpus.tokenizers import Tokenizer
from nonvacuous.lab import sampling
from nonvacuous.lab.fit.recipe import Fitted, Job, Recipe
from nonvacuous.lab.format import envelope
from nonvacuous.lab.pretrained.files import Base
from nonvacuous.lab.pretrained.finding import find_base
from nonvacuous.lab.runtime.checkpoint import Checkpoint
from nonvacuous.lab.v1.tables import ALPHAS

if TYPE_CHECKING:
    from nonvacuous.lab.fit.plan import Tuning

CANDIDATES = 2 * len(ALPHAS)
"""How many hypotheses a subsample pays for. Half are the values of α. The other half pay for the
claims about the base, and for choosing the size after seeing the corpus (``prop-base-run``)."""
_COMPARISON = ("base_risk", "better_than_base", "gain_over_base")
_TRAINING = ("dimension", "rank", "levels", "batch", "micro_batch", "learning_rate", "rate_weight")


@dataclass(frozen=True)
class _Identity:
    """A checkpoint belongs to one base as well as to its settings."""

    tuning: "Tuning"
    base_sha256: str


class AdapterRecipe(Recipe):
    """With no ``subsample``, one is chosen to suit the machine."""

    OPTIONS = (
        "base", "revision", "adapter_base", "held_out", "tokenizer", "claim", "subsample", "steps",
        "seed", "tokenizer_folder", *_TRAINING,
    )  # fmt: skip
    MAKES = "--base, which settles the model and its tokens"

    def __init__(
        self,
        base: Any,
        revision: str | None = None,
        adapter_base: str | None = None,
        held_out: bool = False,
        tokenizer: Any = None,
        claim: str = "document",
        subsample: int | None = None,
        **tuning: Any,
    ) -> None:
        envelope.inequality_for(claim, subsample)
        if isinstance(tokenizer, str) or "tokenizer_folder" in tuning:
            raise ValueError(f"--tokenizer and --tokenizer-folder do not go with {self.MAKES}")
        if tuning.get("steps") == 0 and (idle := sorted(tuning.keys() & _TRAINING)):
            option = idle[0].replace("_", "-")
            raise ValueError(f"--{option} does not go with --steps 0, which trains nothing")
        self.claim, self.subsample, self.chosen = claim, subsample, tuning
        self._find = partial(
            find_base,
            base,
            revision,
            adapter_base=adapter_base,
            tokenizer=tokenizer,
            held_out=held_out,
        )

    @cached_property
    def base(self) -> Base:
        """Its files, which may have to be downloaded."""
        return self._find()

    def tokenizer(self) -> Tokenizer:
        """The base's own."""
        return self.base.tokenizer

    def fit(self, corpus: Corpus, job: Job) -> Fitted:
        """Say about how long the run will take, and train the adapter if there is to be one."""
        from nonvacuous.lab import rounding, scoring
        from nonvacuous.lab.fit import plan
        from nonvacuous.lab.fit.adapter_training import AdapterTrainer
        from nonvacuous.lab.pretrained.adapter import payload
        from nonvacuous.lab.pretrained.kind import Pretrained, given_for

        base, given, subsample = self.base, given_for(self.base), None
        base.check_corpus(corpus)
        tuning = plan.tuning_for(corpus, base, **self.chosen)
        if self.claim == "document" and (self.subsample or not job.wants_every_loss):
            subsample = plan.choose_subsample(corpus, base, tuning, job.device, self.subsample)
        as_it_is = Pretrained(given, None, base)
        if tuning.steps:  # refused, if at all, before the training
            model = rounding.build_probed(as_it_is, corpus, job.device)
        else:
            model = scoring.build(as_it_is, job.device)
        rate = plan.scoring_rate(model, job.device)
        del model  # its memory is needed for the next one
        seconds = plan.expected_seconds(corpus, base, tuning, subsample, rate, job.device)
        work = f"Training for {tuning.steps:,} steps, then scoring" if tuning.steps else "Scoring"
        scored = f"{subsample:,} of the" if subsample else "all"
        job.announce(
            f"{work} {scored} {len(corpus):,} documents: {_about(seconds)} on an idle machine."
        )

        adapter = trained = None
        if tuning.steps:
            identity = _Identity(tuning, base.files_sha256), corpus.fingerprint
            saved = Checkpoint(job.checkpoint, *identity) if job.checkpoint else None
            trainer = AdapterTrainer(corpus, sampling.split(corpus)[0], base, tuning, job.device)
            trained = trainer.run(job.progress, saved)
            adapter = trainer.adapter(trained)
        settings = asdict(tuning) if tuning.steps else {"steps": 0}
        return Fitted(
            payload(adapter),
            self.claim,
            subsample,
            subsample and plan.side_sample_size(subsample),
            CANDIDATES,
            given,
            {"settings": settings, **dict.fromkeys(_COMPARISON)},
            trained,
        )


def _about(seconds: float) -> str:
    if seconds < 90:
        return "about a minute or less"
    minutes = round(seconds / 60)
    return f"about {minutes} minutes" if minutes < 120 else f"about {minutes / 60:,.0f} hours"
