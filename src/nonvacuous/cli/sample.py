"""``nonvacuous sample``: let a certificate's model write."""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

from nonvacuous import checks
from nonvacuous.corpus import printable
from nonvacuous.corpus.chats import ChatTokenizer
from nonvacuous.corpus.tokenizers import Gpt2Tokenizer, load_tokenizer
from nonvacuous.lab import inputs


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Declare the subcommand."""
    parser = subparsers.add_parser(
        "sample",
        help="write text with a certificate's model",
        description="Draw documents from the model that a certificate is about, one a line. "
        "This needs no corpus, and checks no claim.",
    )
    add = parser.add_argument
    add("certificate", type=Path, metavar="FILE", help="written by nonvacuous certify")
    add("--prompt", default="", metavar="TEXT", help="each document's start, or a chat's question")
    add("--seed", type=int, default=0, metavar="N", help="names the random draws (default: 0)")
    add("--count", type=int, default=5, metavar="N", help="documents to write (default: 5)")
    add("--max-tokens", type=int, default=200, metavar="N", help="then stop at ... (default: 200)")
    add("--unsmoothed", action="store_true", help="leave out smoothing's uniformly drawn tokens")
    add("--base", metavar="NAME_OR_FOLDER", help="another copy of the certificate's base model")
    add("--adapter-base", metavar="NAME_OR_FOLDER", help="another copy of an adapter's own base")
    add("--device", default="cpu", help="such as cuda (default: cpu)")
    add("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Print each document as it is written."""
    checks.count("--count", arguments.count)
    checks.count("--max-tokens", arguments.max_tokens)
    checks.count("--seed", arguments.seed, minimum=0)
    if any("\ud800" <= letter <= "\udfff" for letter in arguments.prompt):
        raise ValueError("--prompt holds bytes that are not text in this terminal's encoding")
    certificate = inputs.open_certificate(arguments.certificate, dict(vars(arguments)))
    inputs.require_lab()
    decoded = certificate.decode()
    # A file of tokens holds GPT-2's, whatever the certificate says about reading text.
    in_gpt2s_tokens = decoded.hypothesis.vocab_size == Gpt2Tokenizer.vocab_size
    name = "gpt2" if in_gpt2s_tokens else certificate.reading.tokenizer
    tokenizer = decoded.hypothesis.tokenizer() or load_tokenizer(name)
    if tokenizer.vocab_size != decoded.hypothesis.vocab_size:
        raise ValueError(
            f"the model has {decoded.hypothesis.vocab_size:,} different tokens, and the "
            "certificate names no tokenizer that turns them into text"
        )
    prompt, asked = tokenizer.encode([arguments.prompt])[:-1].tolist(), 0
    if certificate.reading.score == "assistant" and isinstance(tokenizer, ChatTokenizer):
        prompt = tokenizer.asking(arguments.prompt)
        asked = len(prompt)

    from nonvacuous.lab import scoring, writing
    from nonvacuous.lab.runtime import processes

    alpha, samples = 0 if arguments.unsmoothed else decoded.terms.alpha, []
    if alpha and not arguments.json:
        print(f"Smoothing draws {100 * alpha:g}% of the tokens uniformly.", file=sys.stderr)
    with processes.joined(arguments.device) as device:
        model = scoring.build(decoded.hypothesis, device)
        writer = writing.Writer(model, tokenizer.end_token, alpha, bool(asked))
        for number in range(arguments.count):
            rng = np.random.default_rng([arguments.seed, number])
            tokens, ended = writer.write(rng, arguments.max_tokens, prompt)
            tokens = tokens[asked:]  # of a chat, only the answer is shown
            text = tokenizer.decode(np.array(tokens, dtype=np.int64))
            samples.append({"text": text, "tokens": len(tokens), "ended": ended})
            if not arguments.json:
                print(printable(text) + "..." * (not ended), flush=True)
    if arguments.json:
        print(json.dumps({"alpha": alpha, "seed": arguments.seed, "samples": samples}))
    return 0
