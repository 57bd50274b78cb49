"""Find the text in records, which JSON and Parquet both hold: a string, or a conversation."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nonvacuous.corpus.chats import Chat
from nonvacuous.corpus.columns import Pair, find_column, no_such_column, shorten
from nonvacuous.corpus.notes import Notes

CHAT_FIELDS = ("messages", "conversations", "conversation")
_SPEAKER_AND_WORDS = (("role", "content"), ("from", "value"))


def record_documents(
    records: Iterable[tuple[str, Any]], column: str | Pair | None, notes: Notes
) -> Iterator[str]:
    """A document a record. Each record comes after the words that say where it is."""
    field = None
    for where, record in records:
        value = record
        if isinstance(column, Pair):
            value = _pair(record, column, where, notes)
        elif isinstance(record, dict):
            if field not in record:
                field = text_field(record, field or column, where, notes, is_first=field is None)
            value = record[field]
        elif field is None:
            notes.document_is("a JSON value")
        if turns := _turns(value, where, notes):
            value = Chat.of(turns)
        if value in (None, []) or (isinstance(value, str) and not value.strip()):
            notes.add("Skipped a record with no text", where)
        elif not isinstance(value, str):
            chat = " or messages with a role and content each" * isinstance(value, list)
            raise ValueError(
                f"{where}: the text must be a JSON string{chat}, not "
                f"{shorten(json.dumps(value, default=str))}. Mend the record"
                + ", or name a field of text with --column"
                * _holds_text(record)
            )
        elif not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
            raise ValueError(f"{where}: a \\u escape is half of a character; mend or remove it")
        else:
            yield value


def text_field(
    record: Mapping[str, Any], wanted: str | None, where: str, notes: Notes, is_first: bool = True
) -> str:
    """The field called ``wanted``. By default ``text``, or a conversation, or the only string."""
    names = list(record)
    index = find_column(names, wanted or "text")
    if index is None and wanted is None:
        if len(names) == 1 and isinstance(record[names[0]], str):
            notes.add(f"Took the only field, {names[0]!r}, as the text", where)
            index = 0
        elif chats := [name for name in CHAT_FIELDS if isinstance(record.get(name), list)]:
            index = names.index(chats[0])
    if index is None:
        advice = None
        if not is_first:
            advice = "The records before it have one, so mend or remove it"
        elif not _holds_text(record):
            advice = "None holds text. If one holds a list of records, save that list alone"
        raise ValueError(f"{where}: {no_such_column(names, wanted, 'field', advice)}")
    kind = "conversation in the " * isinstance(record[names[index]], list)
    notes.document_is(f"the {kind}field {names[index]!r} of a record")
    return names[index]


def is_conversation(item: object) -> bool:
    """Whether it is a list of messages, or a record that holds one under a usual name."""
    values = [item.get(name) for name in CHAT_FIELDS] if isinstance(item, dict) else [item]
    return any(_turns(value, "", Notes()) for value in values)


def _holds_text(record: Any) -> bool:
    return isinstance(record, Mapping) and any(
        isinstance(value, str) or _turns(value, "", Notes()) for value in record.values()
    )


def _pair(record: Any, pair: Pair, where: str, notes: Notes) -> Chat | None:
    """Each half is a string or a list of messages. None if the response has no text."""
    names = list(record) if isinstance(record, dict) else []
    fields = [names[index] for index in pair.places(names, where)]
    notes.document_is(f"the fields {fields[0]!r} and {fields[1]!r} of a record")
    prompt, response = ("" if record[field] is None else record[field] for field in fields)
    if response == [] or (isinstance(response, str) and not response.strip()):
        return None
    if isinstance(prompt, str) and isinstance(response, str):
        return Chat.pair(prompt, response)
    halves = []
    for field, half, speaker in zip(fields, (prompt, response), ("user", "assistant"), strict=True):
        turns = [(speaker, half)] if isinstance(half, str) else _turns(half, where, notes)
        if turns is None:
            raise ValueError(
                f"{where}: {field!r} must be a string or a list of messages, not "
                f"{shorten(json.dumps(half, default=str))}"
            )
        halves.append(turns)
    return Chat.of(halves[0] + halves[1], first_answer=len(halves[0]))


def _turns(messages: Any, where: str, notes: Notes) -> list[tuple[str, str]] | None:
    """Each speaker and their words. None if these are not messages."""
    if not isinstance(messages, list):
        return None
    turns = []
    for message in messages:
        keys = message.keys() if isinstance(message, dict) else ()
        speaker, words = next((k for k in _SPEAKER_AND_WORDS if k[0] in keys), (None, None))
        if speaker is None or not (words in keys or message.get("tool_calls")):
            return None
        content = message.get(words) or []
        parts = content if isinstance(content, list) else [content]
        texts = [part.get("text") if isinstance(part, dict) else part for part in parts]
        kept = [text for text in texts if isinstance(text, str)]
        if len(kept) < len(texts) or message.get("tool_calls"):
            notes.warn("Skipped part of a message, such as an image or a tool call", where)
        turns.append((str(message[speaker]), "\n".join(kept)))
    return turns
