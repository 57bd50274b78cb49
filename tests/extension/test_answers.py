"""A key's values are checked, and a grader must be able to say no."""

import re

import pytest

from nonvacuous_sphinx.fill import fill
from tests.extension.conftest import Book, renamed

RIGHT, WRONG = ">>> guessing.bits_per_token(tokens)\n3\n", ">>> 1 / tokens  # That"
MISTAKES = {
    "stale": (RIGHT, RIGHT.replace("(tokens)", "(2 * tokens)"), "doctest failed"),
    "typed": (RIGHT, ">>> 3\n3\n", "typed, not computed"),
    "unfilled": (RIGHT, RIGHT.removesuffix("3\n"), "run `make fill"),
    "unshown": (RIGHT, ">>> 5 * tokens\n40\n", "does not show its key's 40"),
    "harmless": (RIGHT, f"{RIGHT}>>> tokens - 5  # Oops.\n3\n", "gives the right answer"),
    "silent": (RIGHT, f"{RIGHT}>>> tokens\n8\n", "needs a hint"),
    "unchecked": (WRONG, f"{WRONG} 0.75", "nothing checks the 0.75"),
    "unreadable": (RIGHT, ">>> x = 3\n", "a {key} holds lines"),
    "lenient": ("log2(1 / tokens)", "log2(tokens * 1)", "passes: add a case"),
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    chapters = {
        name: Book.template.replace(right, wrong) for name, (right, wrong, _) in MISTAKES.items()
    }
    chapters["bare"] = re.sub(r"(?s)```\{(key|grader)\}.*?```", "", Book.template)
    chapters["words"] = chapters["bare"].replace("{drill}", "{drill} words")
    chapters = {name: renamed(text, name) for name, text in chapters.items()}
    book = Book(tmp_path_factory.mktemp("faulty"))
    return book.build(chapters=chapters, settings={"marked_exercises": True})


@pytest.mark.parametrize("name", MISTAKES)
def test_each_fault_of_a_key_or_a_grader_is_named(faulty, name):
    assert MISTAKES[name][2] in faulty.about(name)


@pytest.mark.parametrize("name", ["bare", "words"])
def test_an_exercise_that_the_page_could_not_mark_is_listed(faulty, name):
    assert "its answer a {solution} and a {grader}" in faulty.about(name)
    assert ("this drill's answer needs a {key}" in faulty.about(name)) == (name == "bare")


def test_fill_writes_a_keys_values(book):
    book.write("one.md", book.template.replace("\n3\n>>> 1", "\n>>> 1").replace("0.125\n", ""))
    fill(book.root / "one.md")
    assert (book.root / "one.md").read_text("utf-8") == book.template
