"""Write each scored document's loss, for ``nonvacuous compare`` or for any other tool."""

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nonvacuous.lab.runtime import files
from nonvacuous.lab.summary import UNSMOOTHED

if TYPE_CHECKING:
    from nonvacuous.lab.result import Result

_OPENING = rb'(id,loss,|id\tloss\t|\{"id": ).*unsmoothed_loss'


def check_place(path: Path, corpus: Path | None = None) -> None:
    """Refuse now what would otherwise fail after the scoring, or destroy another file."""
    files.check_place("--save-losses", path, corpus, "a file of saved losses", _OPENING)


def save(result: "Result", path: Path) -> None:
    """As JSON Lines if the name says JSON, and otherwise as CSV."""
    scores, alpha = result.whole_scores, result.decoded.terms.alpha
    columns = {
        "id": result.scored,
        "loss": scores.losses[alpha],
        "tokens": scores.lengths,
        "unsmoothed_loss": scores.losses[UNSMOOTHED],
        **({"base_loss": result.base.scores.losses[alpha]} if result.base else {}),
        "alpha": np.full(len(result.scored), alpha),
        "vocab_size": np.full(len(result.scored), result.corpus.vocab_size),
    }
    rows = sorted(zip(*(column.tolist() for column in columns.values()), strict=True))
    if path.suffix.lower() in (".jsonl", ".json", ".ndjson"):
        finite = ([cell if math.isfinite(cell) else None for cell in row] for row in rows)
        lines = [json.dumps(dict(zip(columns, row, strict=True))) for row in finite]
    else:
        separator = "\t" if path.suffix.lower() == ".tsv" else ","
        lines = [separator.join(map(str, row)) for row in [columns, *rows]]
    files.write_atomically(path, "".join(f"{line}\n" for line in lines).encode("ascii"))
