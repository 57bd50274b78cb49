"""``nonvacuous inspect``: show how a corpus was read, before minutes are spent on it."""

import argparse
import json

from nonvacuous.cli.corpus_options import add_corpus_arguments
from nonvacuous.corpus import ReadOptions, first_document, read_corpus
from nonvacuous.corpus.columns import shorten
from nonvacuous.corpus.describing import first_document_parts
from nonvacuous.corpus.tokenizers import Tokenizer

SHOWN_CHARACTERS = 400


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Declare the subcommand."""
    parser = subparsers.add_parser(
        "inspect",
        help="show how a corpus is read",
        description="Count a corpus's documents and tokens, and list what was skipped or assumed.",
    )
    add_corpus_arguments(parser)
    add = parser.add_argument_group("in a pretrained model's tokens").add_argument
    add("--base", metavar="NAME_OR_FOLDER", help="as for certify; shows which tokens are scored")
    add("--revision", metavar="NAME", help="its branch, tag or commit on the hub (default: main)")
    add("--adapter-base", metavar="NAME_OR_FOLDER", help="another copy of an adapter's own base")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Print the counts, the first document, the fingerprint and the notes."""
    flags = {name: getattr(arguments, name) for name in vars(ReadOptions())}
    options = ReadOptions(**{name: flag for name, flag in flags.items() if flag is not None})
    tokenizer = _bases_tokenizer(arguments)
    corpus = read_corpus(arguments.corpus, options, tokenizer)
    lengths = corpus.offsets[1:] - corpus.offsets[:-1]
    first = first_document(corpus, options, tokenizer)
    parts = first_document_parts(corpus, tokenizer) if tokenizer else []
    if arguments.json:
        result = {
            "documents": len(corpus),
            "tokens": len(corpus.tokens),
            "scored_tokens": len(corpus.scored.tokens),
            "vocab_size": corpus.vocab_size,
            "duplicates": corpus.duplicates,
            "first_document": first,
            "fingerprint": corpus.fingerprint,
            "notes": corpus.notes,
            "skipped": corpus.skipped,
            "account": corpus.account,
        }
        if parts:
            keys = "scored", "text", "tokens"
            result["first_document_parts"] = [dict(zip(keys, p, strict=True)) for p in parts]
        print(json.dumps(result))
        return 0

    for sentence in corpus.skipped:
        print(f"Warning: {sentence}")
    counted = "counting an end marker for each document"
    if corpus.mask is not None:
        counted = f"of which {len(corpus.scored.tokens):,} are scored"
    rows = {
        "read as": corpus.account,
        "documents": f"{len(corpus):,}",
        "tokens": f"{len(corpus.tokens):,}, {counted}",
        "lengths": f"{lengths.min():,} to {lengths.max():,} tokens, mean {lengths.mean():,.1f}",
        "vocabulary": f"{corpus.vocab_size:,}",
        "duplicates": f"{corpus.duplicates:,}",
        "first document": repr(first),
        "fingerprint": corpus.fingerprint,
    }
    for name, value in rows.items():
        if name == "first document" and corpus.mask is not None:
            print(name)
            for is_scored, text, count in parts:
                label = "SCORED" if is_scored else "context"
                print(f"  {label:<8}{count:>5,} {shorten(text, SHOWN_CHARACTERS)!r}")
        else:
            print(f"{name:<16}{value}")
    for note in corpus.notes:
        if note not in corpus.skipped:
            print(f"Note: {note}")
    if corpus.duplicates:
        print("Warning: a bound assumes independent documents, and copied ones are not.")
    return 0


def _bases_tokenizer(arguments: argparse.Namespace) -> Tokenizer | None:
    if arguments.base is None:
        if arguments.revision or arguments.adapter_base:
            raise ValueError("--revision and --adapter-base need --base")
        return None
    if arguments.tokenizer or arguments.tokenizer_folder:
        raise ValueError("--base settles the tokens: leave out --tokenizer")
    from nonvacuous.lab.pretrained.finding import find_base

    base = find_base(arguments.base, arguments.revision, adapter_base=arguments.adapter_base)
    return base.tokenizer
