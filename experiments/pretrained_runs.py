"""``nonvacuous certify --base`` on the glosses, for two families of model, and a look inside.

Set NONVACUOUS_RUN_CACHE to a folder to keep each finished run. Empty it when the code changes.
"""

import json
import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
import transformers

import nonvacuous
from experiments.recording import RECORDS, save_record
from experiments.transcripts import figures
from nonvacuous.bounds import smoothing
from nonvacuous.corpus import read_corpus
from nonvacuous.lab import sampling
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.format.windows import Windows
from nonvacuous.lab.scoring import score_documents

RUNS = {
    "distilgpt2": {"base": "distilbert/distilgpt2"},
    "as_it_is": {"base": "distilbert/distilgpt2", "steps": 0, "subsample": 500},
    "smollm2": {
        "base": "HuggingFaceTB/SmolLM2-135M",
        "steps": 40,
        "dimension": 500,
        "subsample": 750,
    },
}
SHIPPED = RECORDS.parent / "certificates"
SAMPLES = "--seed 0 --count 5 --max-tokens"
COMPARED_DOCUMENTS, AGREEING_DOCUMENTS = {"distilgpt2": 200, "smollm2": 5}, 5
SHOWN_DOCUMENTS = 20


def kept(file, measure):
    if not file.exists():
        file.write_text(json.dumps(measure()), "utf-8")
    return json.loads(file.read_text("utf-8"))


def joined(numbers):
    """One string, since a record gives each item of a list a line of its own."""
    return " ".join(f"{number:g}" for number in np.round(numbers, 4))


def run(name, folder):
    """The report, and the whole subsample that the bet was made on, in the order drawn."""
    result = nonvacuous.certify(**RUNS[name], out=folder / f"{name}.json", progress=False)
    found = {
        "options": " ".join(f"--{option} {value}" for option, value in RUNS[name].items()),
        "summary": result.summary,
        "report": str(result),
    }
    if base := result.base:
        tokenizer, first = result.decoded.hypothesis.tokenizer(), result.scored[:SHOWN_DOCUMENTS]
        found["first_drawn"] = [tokenizer.decode(result.corpus.document(i)[:-1]) for i in first]
        found["drawn"] = {
            "lengths": joined(result.evidence.lengths),
            "tuned_losses": joined(result.scores.losses[0.0]),
            "smoothed_tuned_losses": joined(result.evidence.losses),
            "base_losses": joined(base.scores.losses[base.alpha]),
        }
    return found


@torch.no_grad()
def look_inside(file, count):
    """The logit bias, what each part of the adapter gains, and our losses beside transformers'."""
    certificate = Certificate.load(file)
    decoded = certificate.decode()
    tuned, alpha = decoded.hypothesis, decoded.terms.alpha
    adapter, base = tuned.adapter, tuned.files
    corpus = read_corpus(None, certificate.reading, tuned.tokenizer())
    documents = sampling.split(corpus)[1][:count]

    def spelled(token):
        return "<end>" if token == corpus.end_token else base.tokenizer.decode(np.array([token]))

    shown = documents[:SHOWN_DOCUMENTS]
    glosses = [{"tokens": [spelled(token) for token in corpus.document(i)]} for i in shown]
    biased, losses = replace(tuned, adapter=replace(adapter, w=0 * adapter.w)), {}
    for name, hypothesis in {"base": tuned.base(), "nudged": biased, "tuned": tuned}.items():
        model = hypothesis.build("cpu")
        losses[name] = score_documents(model, corpus, documents, [alpha]).losses[alpha]
        batch = Windows(corpus, base.context, 0).batch(shown, 0 * shown)
        bits = smoothing.token_losses_bits(model.predict(batch)[0], alpha, corpus.vocab_size)
        for gloss, own in zip(glosses, np.split(bits, batch.scored.sum(1).cumsum()), strict=False):
            gloss[name] = joined(own)
    network = transformers.AutoModelForCausalLM.from_pretrained(
        base.files["config.json"].parent, dtype=torch.float32
    )
    gaps_bits = []
    for document, ours in zip(documents[:AGREEING_DOCUMENTS], losses["base"], strict=False):
        tokens = torch.tensor([base.start_token, *corpus.document(document).tolist()])
        chances = network(tokens[None, :-1]).logits[0].softmax(1).gather(1, tokens[1:, None])
        theirs = smoothing.token_losses_bits(chances.numpy(), alpha, corpus.vocab_size).mean()
        gaps_bits.append(abs(float(theirs - ours)))
    return {
        "nudges": [[spelled(token), bias] for token, bias in adapter.logit_bias.items()],
        "compared_documents": len(documents),
        "losses": {name: float(values.mean()) for name, values in losses.items()},
        "held_out_glosses": glosses,
        "agreeing_documents": len(gaps_bits),
        "gap_from_transformers_bits": max(gaps_bits),
    }


def studied_run(name, folder):
    """A run, with what its model writes: always the first draws, never a choice among them."""

    def study():
        file = folder / f"{name}.json"
        inside = look_inside(file, COMPARED_DOCUMENTS[name]) if name in COMPARED_DOCUMENTS else {}
        return inside | {"samples": figures(f"sample {file} {SAMPLES} 24")["samples"]}

    found = kept(folder / f"{name}.run.json", lambda: run(name, folder))
    return found | kept(folder / f"{name}.studied.json", study)


def main():
    with TemporaryDirectory() as temporary:
        folder = Path(os.environ.get("NONVACUOUS_RUN_CACHE", temporary))
        runs = {name: studied_run(name, folder) for name in RUNS}
        Certificate.load(folder / "distilgpt2.json").save(SHIPPED / "distilgpt2.json")
    save_record("pretrained_runs", runs, seeds=[0])


if __name__ == "__main__":
    main()
