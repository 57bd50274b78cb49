"""From a path, or from strings, to a corpus."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from nonvacuous.corpus.documents import Corpus
from nonvacuous.corpus.formats import read_documents
from nonvacuous.corpus.notes import Notes, printable
from nonvacuous.corpus.options import ReadOptions
from nonvacuous.corpus.records import is_conversation, record_documents
from nonvacuous.corpus.token_files import holds_tokens, map_token_file
from nonvacuous.corpus.tokenizers import Tokenizer, load_tokenizer
from nonvacuous.corpus.tokenizing import tokenize

GLOSSES = Path(__file__).parents[1] / "data" / "wordnet_glosses.jsonl.xz"
DEFAULT_OPTIONS = ReadOptions()


def read_corpus(
    path: Path | str | None = None,
    options: ReadOptions = DEFAULT_OPTIONS,
    tokenizer: Tokenizer | None = None,
) -> Corpus:
    """Read a file or a folder of files; with no ``path``, the WordNet glosses in the package.

    A ``tokenizer`` replaces the one that ``options`` names. Whatever was skipped or assumed is
    in the corpus's ``notes``. Input that cannot be read raises a ValueError or an OSError that
    names the file, the cause and the fix.
    """
    path = GLOSSES if path is None else Path(path)
    if not path.exists():
        raise FileNotFoundError(printable(f"there is no file or folder called {path}"))
    try:
        if not holds_tokens(path, options):
            tokenizer = tokenizer or load_tokenizer(options.tokenizer, options.tokenizer_folder)
            documents = read_documents(path, options, notes := Notes())
            return tokenize(documents, tokenizer, options, notes, str(path))
        corpus = map_token_file(path)
        vocabulary = corpus.vocab_size, corpus.end_token
        if tokenizer and (tokenizer.vocab_size, tokenizer.end_token) != vocabulary:
            raise ValueError(f"{path} holds GPT-2's tokens, not this tokenizer's; give the text")
        return corpus
    except ValueError as error:
        raise ValueError(printable(str(error))) from None


def read_texts(
    texts: Iterable[Any], tokenizer: Tokenizer, options: ReadOptions = DEFAULT_OPTIONS
) -> Corpus:
    """Each string is one document, and so is each conversation or pair, written as in JSON.

    Those with no text are left out, as in a file.
    """
    if isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1:  # it yields its keys or rows
        raise ValueError("the corpus is a table: pass its column of text, such as table['text']")
    if isinstance(texts, set | frozenset):
        raise ValueError("a set has no fixed order, and a certificate needs one: pass a list")
    notes = Notes()
    return tokenize(_strings(texts, options, notes), tokenizer, options, notes, "the corpus")


def _strings(texts: Iterable[object], options: ReadOptions, notes: Notes) -> Iterator[str]:
    for index, text in enumerate(texts):
        if options.prompt_column is not None or is_conversation(text):
            yield from record_documents([(f"item {index}", text)], options.columns, notes)
        elif not isinstance(text, str):
            raise ValueError(
                f"item {index} of the corpus is of type {type(text).__name__}, and each must be "
                "a string or a conversation. From a dataset, pass its column of text"
            )
        elif text.strip():
            notes.document_is("a string")
            yield text
        else:
            notes.add("Skipped a string with no text", f"item {index}")
