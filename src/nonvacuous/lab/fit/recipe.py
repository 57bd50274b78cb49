"""What ``certify`` needs in order to find a model of some kind. No bound depends on any of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from nonvacuous.corpus import Corpus
from nonvacuous.corpus.tokenizers import Tokenizer
from nonvacuous.lab.format.envelope import Payload
from nonvacuous.lab.runtime.progress import Progress, silent
from nonvacuous.lab.v1.tables import ALPHAS

if TYPE_CHECKING:
    from nonvacuous.lab.fit.trainer import Trained


@dataclass(frozen=True)
class Job:
    """Where a run works, and how it keeps its user informed."""

    device: str = "cpu"
    progress: Progress = silent
    announce: Callable[[str], None] = lambda sentence: None
    checkpoint: Path | None = None
    wants_every_loss: bool = False
    """If so, a recipe draws no subsample unless it is asked to."""


@dataclass(frozen=True, eq=False)
class Fitted:
    """A finished model, and what is to be proved about it."""

    payload: Payload
    claim: str = "document"
    subsample: int | None = None
    """How many documents to draw. By default every one is scored."""
    side_sample_size: int | None = None
    """Beside a subsample, how many documents the held-out loss gets, if not as many."""
    candidates: int = len(ALPHAS)
    """How many hypotheses a subsample pays for: each α, and any more for another claim."""
    given: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, Any] = field(default_factory=dict)
    """The recipe's own keys of the JSON report."""
    trained: "Trained | None" = None
    """None if nothing was trained, so that no checkpoint belongs to this run."""


class Recipe(ABC):
    """One way from a corpus to a model. It refuses bad options as it is made, before any work."""

    OPTIONS: ClassVar[tuple[str, ...]]
    """The keywords of ``certify`` that it takes."""
    MAKES: ClassVar[str]
    """What it makes, in a few words for a message."""
    default_tokenizer = "bytes"

    def tokenizer(self) -> Tokenizer | None:
        """The model's own, if the options for reading do not choose one."""
        return None

    @abstractmethod
    def fit(self, corpus: Corpus, job: Job) -> Fitted:
        """Find the model. It may depend on the corpus in any way, because its bytes pay for it."""
