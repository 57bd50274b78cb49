"""Lay out a conversation as a model expects it, and mark the tokens that the assistant wrote.

A certificate's fingerprint covers both, so stored certificates depend on these rules.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from os.path import commonprefix
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nonvacuous.corpus.tokenizers import HuggingFaceTokenizer

Message = dict[str, str]
"""Its ``role`` and its ``content``."""
Template = Callable[[list[Message]], str]
ASSISTANT = "assistant"
ROLES = {"human": "user", "gpt": ASSISTANT, "bot": ASSISTANT, "model": ASSISTANT}
"""What ShareGPT and others call the speakers."""
_STAND_IN = "\ufdd0"  # Unicode keeps it for a program's own use


class Chat(str):
    """A conversation. As a string it is the plain text that a model with no template reads."""

    messages: list[Message]
    answers: list[int]
    """The places of the messages that the assistant is scored on."""
    is_pair: bool

    @classmethod
    def of(
        cls, turns: Sequence[tuple[str, str]], first_answer: int = 0, is_pair: bool = False
    ) -> Self:
        """From each speaker and their words, as "speaker: words" on a line each."""
        chat = cls("\n".join(words if is_pair else f"{who}: {words}" for who, words in turns))
        roles = [ROLES.get(who.lower(), who.lower()) for who, _ in turns]
        chat.messages = [{"role": r, "content": t[1]} for r, t in zip(roles, turns, strict=True)]
        chat.answers = [
            place
            for place in range(first_answer, len(turns))
            if roles[place] == ASSISTANT and turns[place][1].strip()
        ]
        chat.is_pair = is_pair
        return chat

    @classmethod
    def pair(cls, prompt: str, response: str) -> Self:
        """From a prompt and its response, on a line each, with no speakers' names."""
        return cls.of([("user", prompt), (ASSISTANT, response)], is_pair=True)


class LaidOut(NamedTuple):
    """One conversation, as the model reads it."""

    ids: list[int]
    mask: NDArray[np.bool_]
    """Which of the ids are scored. The first never is, since nothing comes before it."""
    scored_bytes: int


class ChatTokenizer(HuggingFaceTokenizer):
    """A pretrained model's tokenizer, with its chat ``template`` if it has one."""

    special_tokens = True

    def __init__(
        self,
        backend: Any,
        end_token: int,
        vocab_size: int,
        start_token: int,
        template: Template | None,
    ) -> None:
        super().__init__(backend, end_token, vocab_size)
        self.start_token, self.template = start_token, template

    def lay_out(self, chat: Chat, score_all: bool = False) -> LaidOut:
        """Each answer is scored with the marker that closes it, which the model must also write."""
        text = self._render(chat, chat.messages)
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        ids, (starts, stops) = encoding.ids, np.array(encoding.offsets).reshape(-1, 2).T
        mask = np.full(len(ids), score_all)
        scored_bytes = len(text.encode("utf-8")) * score_all
        for place in () if score_all else chat.answers:
            start, stop = self._answer_span(chat, place, text)
            scored_bytes += len(text[start:stop].encode("utf-8"))
            if marker := self._closing_marker.match(text, stop):
                stop = marker.end()
            mask[np.searchsorted(stops, start, "right") : np.searchsorted(starts, stop)] = True
        if self.template is None:  # as any plain text is opened
            ids, mask = [self.start_token, *ids], np.insert(mask, 0, False)
        mask[:1] = False
        return LaidOut(ids, mask, scored_bytes)

    def asking(self, prompt: str) -> list[int]:
        """The ids after which the model's answer to this ``prompt`` would begin."""
        laid = self.lay_out(Chat.pair(prompt, "?"))
        return laid.ids[: laid.mask.argmax()]

    def _render(self, chat: Chat, messages: list[Message]) -> str:
        if self.template:
            return self.template(messages)
        end = self._tokenizer.id_to_token(self.end_token)
        return "\n".join(
            f"{message['role']}: " * (not chat.is_pair)
            + message["content"]
            + end * (message["role"] == ASSISTANT)
            for message in messages
        )

    def _answer_span(self, chat: Chat, place: int, text: str) -> tuple[int, int]:
        """The part of the ``text`` that changes when that one answer is replaced.

        Searching for the answer's words would be fooled by a prompt that quotes them.
        """
        stand_in = _STAND_IN * (1 + text.count(_STAND_IN))
        messages = list(chat.messages)
        messages[place] = {"role": ASSISTANT, "content": f"<{stand_in}>"}
        before, *after = self._render(chat, messages).split(f"<{stand_in}>")
        if len(after) != 1 or not text.endswith(after[0]):
            raise ValueError(
                "the model's chat template does not give each of the assistant's turns a place "
                "of its own, so its tokens cannot be told apart. --score all scores them all"
            )
        start = len(commonprefix([text, before]))  # noqa: RUF071 (these are not paths)
        return start, len(text) - len(after[0])

    @cached_property
    def _closing_marker(self) -> re.Pattern[str]:
        added = self._tokenizer.get_added_tokens_decoder().values()
        markers = {token.content for token in added if token.special}
        markers.add(self._tokenizer.id_to_token(self.end_token))
        longest_first = sorted(markers, key=len, reverse=True)
        return re.compile(rf"\s*({'|'.join(map(re.escape, longest_first))})")
