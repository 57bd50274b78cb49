"""From text to a corpus of tokens, with no text lost on the way."""

import itertools
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nonvacuous.arrays import Integers
from nonvacuous.corpus.chats import Chat, ChatTokenizer
from nonvacuous.corpus.decoding import take_lines
from nonvacuous.corpus.documents import Corpus, Tokens, token_type
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.options import ReadOptions
from nonvacuous.corpus.tokenizers import HuggingFaceTokenizer, Tokenizer

MOST_LOST_SHARE = 0.001
"""Some real vocabularies lack a few control codes. A loss this small is reported, not refused."""
_BATCH_CHARACTERS = 1 << 18
_APART = "certify the two apart"


def tokenize(
    documents: Iterator[str], tokenizer: Tokenizer, options: ReadOptions, notes: Notes, name: str
) -> Corpus:
    """The corpus called ``name``, with the ``notes`` that reading its documents left."""
    if (first := next(documents, None)) is None:
        raise ValueError(" ".join([f"{name} holds no documents.", *notes.sentences()]))
    documents, are_chats = itertools.chain([first], documents), isinstance(first, Chat)
    if are_chats and isinstance(tokenizer, ChatTokenizer):
        return _tokenize_chats(documents, tokenizer, notes, name, options.score == "all")
    if options.score == "assistant" or (options.prompt_column and not options.score):
        needs = "--base" if are_chats else "chats, or --prompt-column and --response-column"
        raise ValueError(f"scoring only the assistant needs {needs}; --score all needs neither")
    return _tokenize_texts(documents, tokenizer, notes, name)


def _tokenize_texts(texts: Iterator[str], tokenizer: Tokenizer, notes: Notes, name: str) -> Corpus:
    dtype, end = token_type(tokenizer.vocab_size), tokenizer.end_token
    joined = bytearray()  # grows in place, where joining a list of arrays would need twice the room
    offsets, characters, lost, text_bytes = array("q", [0]), 0, Counter[str](), 0
    while batch := take_lines(texts, _BATCH_CHARACTERS):
        for number, text in enumerate(batch, len(offsets)):
            if isinstance(text, Chat) and isinstance(tokenizer, ChatTokenizer):
                where = f"{name}, document {number}"
                raise ValueError(f"{where} is a conversation among plain texts: {_APART}")
        tokens, ends = _encode(batch, tokenizer, lost)
        if not 0 <= tokens.min() <= tokens.max() < tokenizer.vocab_size:
            raise ValueError(f"the tokenizer's ids must lie from 0 to {tokenizer.vocab_size - 1}")
        joined += np.ascontiguousarray(tokens, dtype).data
        offsets.frombytes((ends + offsets[-1]).astype(np.int64).tobytes())
        characters += sum(map(len, batch))
        text_bytes += len("".join(batch).encode("utf-8"))
    _account_for(lost, characters, notes)
    tokens, starts = np.frombuffer(joined, dtype), np.frombuffer(offsets, np.int64)
    corpus = Corpus(tokens, starts, tokenizer.vocab_size, end_token=end, text_bytes=text_bytes)
    return corpus.with_notes(notes)


def _tokenize_chats(
    chats: Iterator[str], tokenizer: ChatTokenizer, notes: Notes, name: str, score_all: bool
) -> Corpus:
    """Conversations as the model's template lays them out, with a mask of what is scored."""
    tokens, mask, offsets = array("I"), bytearray(), array("q", [0])
    characters, lost, text_bytes = 0, Counter[str](), 0
    for number, chat in enumerate(chats, 1):
        where = f"{name}, document {number}"
        if not isinstance(chat, Chat):
            raise ValueError(f"{where} is plain text among conversations: {_APART}")
        try:
            laid = tokenizer.lay_out(chat, score_all) if chat.answers or score_all else None
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
        if laid is None or not laid.mask.any():
            notes.warn("Skipped a conversation in which the assistant says nothing", where)
            continue
        tokens.extend(laid.ids)
        mask += laid.mask.tobytes()
        offsets.append(len(tokens))
        words = [message["content"] for message in chat.messages]  # the rest is the template's
        lost.update(tokenizer.lost_characters(words, tokenizer.encode_each(words)))
        characters, text_bytes = characters + sum(map(len, words)), text_bytes + laid.scored_bytes
    if not tokens:
        raise ValueError(f"no conversation in {name} has an assistant's turn; try --score all")
    _account_for(lost, characters, notes)
    corpus = Corpus(
        np.array(tokens, token_type(tokenizer.vocab_size)),
        np.frombuffer(offsets, np.int64),
        tokenizer.vocab_size,
        end_token=tokenizer.end_token,
        text_bytes=text_bytes,
        mask=np.frombuffer(mask, np.bool_),
    ).with_notes(notes)
    layout = "by the model's chat template" if tokenizer.template else "as plain lines"
    scored = "all of it is" if score_all else "only the assistant's turns are"
    return replace(corpus, account=f"{corpus.account}, laid out {layout}; {scored} scored")


def _encode(
    batch: Sequence[str], tokenizer: Tokenizer, lost: Counter[str]
) -> tuple[Tokens, Integers]:
    """The tokens, and where each document stops. What was dropped is added to ``lost``."""
    if isinstance(tokenizer, HuggingFaceTokenizer):
        ids = tokenizer.encode_each(batch)
        lost.update(tokenizer.lost_characters(batch, ids))
        tokens = tokenizer.join(ids)
        if tokenizer.special_tokens:  # a chat holds the end marker after every turn
            return tokens, np.cumsum([len(each) + 1 for each in ids])
    else:
        tokens = tokenizer.encode(batch)
    ends = np.flatnonzero(tokens == tokenizer.end_token) + 1
    if len(ends) != len(batch) or ends[-1] != len(tokens):
        raise ValueError(
            f"the tokenizer must put its end marker, {tokenizer.end_token}, after each document "
            "and nowhere else. Some text may spell that marker"
        )
    return tokens, ends


def _account_for(lost: Counter[str], characters: int, notes: Notes) -> None:
    if not lost:
        return
    share = lost.total() / characters
    examples = ", ".join(repr(character) for character, _ in lost.most_common(3))
    amount = f"{lost.total():,} of {characters:,} characters, such as {examples}"
    if share > MOST_LOST_SHARE:
        raise ValueError(
            f"the tokenizer loses {share:.1%} of the text: it drops or replaces {amount}. A bound "
            "on what is left would not be about this corpus. Use a model whose tokenizer can "
            "spell this text"
        )
    notes.warn("The tokenizer has no token for a little of the text, which is not scored", amount)
