"""Show what was read, so that a person can see whether it is the text that they meant."""

import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np

from nonvacuous.corpus.columns import shorten
from nonvacuous.corpus.documents import Corpus
from nonvacuous.corpus.formats import read_documents
from nonvacuous.corpus.notes import Notes, printable
from nonvacuous.corpus.options import READERS, ReadOptions
from nonvacuous.corpus.reading import GLOSSES
from nonvacuous.corpus.token_files import holds_tokens
from nonvacuous.corpus.tokenizers import GPT2_VOCAB_SIZE, Tokenizer, load_tokenizer

PREVIEW_TOKENS = 200


def first_document(corpus: Corpus, options: ReadOptions, tokenizer: Tokenizer | None = None) -> str:
    """Its start: as text, or as ids if there is no tokenizer to hand. Print it with ``repr``."""
    tokens = corpus.document(0)[: -1 if corpus.mask is None else None]
    shown, more = tokens[:PREVIEW_TOKENS], "..." * (len(tokens) > PREVIEW_TOKENS)
    tokenizer = tokenizer or _tokenizer_to_hand(corpus, options)
    return (tokenizer.decode(shown) if tokenizer else " ".join(map(str, shown))) + more


def first_document_parts(corpus: Corpus, tokenizer: Tokenizer) -> list[tuple[bool, str, int]]:
    """Its runs of tokens: whether each is scored, its text, and how many tokens it has."""
    tokens = corpus.document(0)
    mask = np.ones(len(tokens), bool) if corpus.mask is None else corpus.mask[: len(tokens)]
    edges = [0, *(np.flatnonzero(np.diff(mask)) + 1).tolist(), len(tokens)]
    return [
        (bool(mask[start]), tokenizer.decode(tokens[start:stop]), stop - start)
        for start, stop in itertools.pairwise(edges)
    ]


def _tokenizer_to_hand(corpus: Corpus, options: ReadOptions) -> Tokenizer | None:
    if corpus.vocab_size == GPT2_VOCAB_SIZE and options.tokenizer != "gpt2":
        return None
    try:
        return load_tokenizer(options.tokenizer, options.tokenizer_folder)
    except ValueError:
        if options.tokenizer_folder is not None:
            raise
        return None  # a file of tokens is read offline, and a preview must not cost the verdict


def other_reading(path: Path | str | None, options: ReadOptions) -> str | None:
    """A sentence if today's reader, with no options, would find other documents; or else None.

    ``options`` must be able to read ``path``. The text is read again, but not tokenized.
    """
    path = GLOSSES if path is None else Path(path)
    # A pair's columns stay: it has no reading by default, and the claim says what is scored.
    plain = replace(
        options, column=None, split="auto", encoding=None, format=None, reader=READERS[-1]
    )
    if options == plain:
        return None
    lead = "With no options, today's reader would"
    if not (path.is_file() or path.is_dir()):
        return f"{lead} perhaps find other documents: a pipe cannot be read again to see."
    as_tokens = holds_tokens(path, options), holds_tokens(path, plain)
    if any(as_tokens):
        return None if all(as_tokens) else f"{lead}{' not' * as_tokens[0]} take this as tokens."
    notes = Notes()
    readings = read_documents(path, options, Notes()), read_documents(path, plain, notes)
    try:
        for number, (given, found) in enumerate(itertools.zip_longest(*readings), 1):
            if found is None:
                return f"{lead} find only {number - 1:,} of these documents."
            if found != given:
                return (
                    f"{lead} find other documents: {notes.account()}, "
                    f"and number {number:,} is {shorten(found)!r}."
                )
    except ValueError as error:
        return printable(f"{lead} refuse this corpus: {error}.")
    return None
