"""The arguments that every subcommand with a corpus shares."""

import argparse
from pathlib import Path

from nonvacuous.corpus.options import FORMATS, READERS, SCORES, SPLITS, TOKENIZERS
from nonvacuous.corpus.unpacking import UNPACKED_FLOOR_BYTES, UNPACKED_RATIO


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the optional positional ``corpus``, a Path or None, and the flags for reading it."""
    parser.add_argument(
        "corpus",
        nargs="?",
        type=Path,
        metavar="CORPUS",
        help="a text, JSON, CSV, Parquet or Arrow file, packed or not; a folder or archive of "
        "them; or nanoGPT's or llm.c's tokens (default: the WordNet glosses in the package)",
    )
    add = parser.add_argument_group("reading the corpus").add_argument
    add("--tokenizer", choices=TOKENIZERS, help="how text becomes tokens (default: bytes)")
    add("--tokenizer-folder", metavar="DIR", help="GPT-2's tokenizer.json, to avoid a download")
    add("--column", metavar="NAME", help="the column or JSON field with the text (default: text)")
    add("--prompt-column", metavar="NAME", help="for pairs, the column that is read and not scored")
    add("--response-column", metavar="NAME", help="for pairs, the column that is scored")
    add("--score", choices=SCORES, help="a chat's tokens that count (with --base: the assistant's)")
    add("--split", choices=SPLITS, help="what makes a document in a text file (default: auto)")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: UTF-8)")
    add("--format", choices=FORMATS, help="the kind of file (default: told from its name)")
    add(
        "--reader",
        choices=READERS,
        help="which version of these rules (default: the latest)",
    )
    add(
        "--max-unpacked",
        dest="max_unpacked_gb",
        type=float,
        metavar="GB",
        help=f"the most that packed files may unpack to (default: {UNPACKED_RATIO} times their "
        f"size, or {UNPACKED_FLOOR_BYTES / 1e9:g} GB if that is more)",
    )
