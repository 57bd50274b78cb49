"""Say what is wrong: the sentence, what the code gave, and the fix."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from nonvacuous_sphinx.numbers.blocks import is_check
from nonvacuous_sphinx.numbers.matching import Attempt, Word, fits, is_like
from nonvacuous_sphinx.numbers.phrases import Phrase

LONGEST_QUOTATION = 240  # characters
MEND = "correct the text; or, if only the wording changed, print the new wording"
NEARBY_WORDS = 60  # further back, a bare value of a shown doctest is probably about something else

Failure = tuple[Word | int, str, str]
"""A word of the page or a line of its source, the message, and the kind of warning."""


def failures(attempts: Sequence[Attempt], words: Sequence[Word]) -> Iterator[Failure]:
    """One for each printed line that the text lacks, wrong number in it, and unvouched sentence."""
    explained = set()
    for attempt in attempts:
        must_quote = is_check(attempt.block)
        used = {*attempt.placed, *(word.quoted_by for word in attempt.following)}
        missed = [phrase for phrase in attempt.phrases if phrase not in used]
        if not (must_quote or any(word.is_open for word in attempt.words)):
            continue
        for _, group in groupby(missed, lambda phrase: phrase.offset):
            meant = [(phrase, attempt.nearest(phrase)) for phrase in group]
            phrase, window = next((pair for pair in meant if pair[1]), meant[0])
            is_wrong = any(word.is_open and word.sentence not in explained for word in window)
            is_near = len(phrase.keys) > 1 or set(window) <= set(attempt.words[-NEARBY_WORDS:])
            if must_quote or (is_wrong and is_near):
                explained |= {word.sentence for _, near in meant for word in near}
                first = _disagreement(phrase, window)
                yield first
                for part, near in meant:
                    for word, key in zip(near, part.keys, strict=False):
                        is_another = word.token.key != key and is_like(word, key)
                        if is_another and word.is_open and word is not first[0]:
                            yield _differs(part, word)
    still_open = [word for word in words if word.is_open]
    for sentence, group_of_words in groupby(still_open, lambda word: word.sentence):
        if sentence not in explained:
            yield _unvouched(list(group_of_words), attempts)


def _disagreement(phrase: Phrase, window: Sequence[Word]) -> Failure:
    if not window:
        fix = "quote the text between the previous block and this one, or do not print this line"
        message = _message("this printed line is not in the text", code=_gave(phrase), fix=fix)
        return phrase.line, message, "mismatch"
    pairs = zip(window, phrase.keys, strict=False)
    differing = next((word for word, key in pairs if word.token.key != key), None)
    if differing and fits(window, phrase):
        return _differs(phrase, differing)
    # The two are aligned first, or one missing sign would put the blame on an innocent word.
    keys = [word.token.key for word in window]
    for change, start, _, wanted, _ in SequenceMatcher(None, keys, phrase.keys).get_opcodes():
        word = window[min(start, len(window) - 1)]
        if change == "insert" and 0 < start < len(window) and isinstance(phrase.keys[wanted], str):
            between = word.passage.text[window[start - 1].token.end : word.token.start].strip()
            is_sign = between in ("-", "−")
            has = f'says "{between}"' if is_sign else f"has nothing before {_quoted(word)}"
            return _mismatch(phrase, word, f'{has} where its check says "{phrase.keys[wanted]}"')
        if change != "equal" and not (change == "delete" and start == 0 and not word.is_open):
            return _differs(phrase, word)
    problem = f"has {_quoted(*window)} in another order than its check, or less often"
    fix = "if numbers are swapped, correct the text; if not, print the phrases in its order"
    return _mismatch(phrase, window[0], problem, fix)


def _differs(phrase: Phrase, word: Word) -> Failure:
    return _mismatch(phrase, word, f"says {_quoted(word)} where its check does not")


def _mismatch(phrase: Phrase, word: Word, problem: str, fix: str = MEND) -> Failure:
    message = _message(f"the text {problem}", text=_sentence(word), code=_gave(phrase), fix=fix)
    return word, message, "mismatch"


def _unvouched(words: list[Word], attempts: Sequence[Attempt]) -> Failure:
    word, text = words[0], _sentence(words[0])
    if word.quoted_by:
        problem = f"{_quoted(word)} is typed in its check, not computed"
        fix = 'print a computed value, or a named input that a computation uses: f"{x:.2f}"'
        fix += "; declare a fact as in: x = 330  # given: its source"
        if word.claim and not word.is_quantity:
            fix = 'let the values choose the word, as in: "below" if a < b else "above"'
        return word, _message(problem, text=text, code=word.quoted_by.printed, fix=fix), "typed"
    heads = [item for item in words if item.claim]
    if not heads:
        unit = _quoted(*(item for item in words if item.token.start - word.token.end < 2))
        problem = f"the check leaves out the unit {unit}"
        fix = "print the unit after the number, as the text has it"
        return word, _message(problem, text=text, fix=fix), "partial"
    if not any(item.is_quantity for item in heads):
        problem = f"the check leaves out {_quoted(heads[0])}"
        fix = "take this word into the printed phrase, with the number beside it"
        return word, _message(problem, text=text, fix=fix), "partial"
    problem = f"no check vouches for {', '.join(map(_quoted, heads))}"
    fix = "print these words, with computed values, in the next block of checks"
    before = [_gave(a.phrases[-1]) for a in attempts if a.phrases and word in a.following]
    code = {"code": before[-1]} if before else {}
    return heads[0], _message(problem, text=text, **code, fix=fix), "unvouched"


def _gave(phrase: Phrase) -> str:
    return f"{phrase.printed}   (line {phrase.line})"


def _quoted(*words: Word) -> str:
    return f'"{" ".join(part for word in words for part in word.written.split())}"'


def _sentence(word: Word) -> str:
    start, end = word.passage.sentence(word.token)
    start = max(start, word.token.start - LONGEST_QUOTATION // 2)
    quotation = word.passage.text[start : min(end, start + LONGEST_QUOTATION)]
    return " ".join(quotation.split()).strip(" ¶")


def _message(problem: str, **details: str) -> str:
    return "\n".join([problem, *(f"    {name + ':':5} {text}" for name, text in details.items())])
