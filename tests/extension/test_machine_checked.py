"""A mark needs both a statement in the book and a theorem in proofs/."""

import pytest

PAGE = """# Coins

{tag}`MY EXPLANATION`

:::{prf:theorem} Fair coins
:label: thm-fair
:status: Proved

Heads is as likely as tails.
:::

:::{prf:proof} thm-fair

By symmetry.
:::
"""
GUIDE = "# Guide\n\n```{formal-statements}\n```\n"
PROOF = """(** A comment on something else. *)
Definition coin := bool.

(** The chance is [Pr coin]. *)
Theorem thm_fair :
  0 < 1.
Proof. secret. Qed.
"""


def build(book, labels, builder="html", proof=PROOF, **settings):
    book.write("proofs/Coins.v", proof)
    settings |= {"machine_checked": labels, "machine_checked_page": "guide"}
    return book.build(builder, settings=settings, coins=PAGE, guide=GUIDE)


@pytest.mark.parametrize("only_pages", [[], ["coins"], ["guide"]])
def test_a_marked_result_is_listed_and_folds_its_statement(book, only_pages):
    built = build(book, ["thm-fair"], only_pages=only_pages)
    assert built.warnings == ""
    if only_pages != ["guide"]:
        fold = built.html("coins").partition("<summary>Machine-checked</summary>")[2]
        fold = fold.partition("</details>")[0]
        assert "Theorem thm_fair :\n  0 &lt; 1." in fold
        assert "The chance is <code" in fold and 'href="guide.html"' in fold
        assert "secret" not in fold and "something else" not in fold
    if only_pages != ["coins"]:
        assert 'href="coins.html#thm-fair"' in built.html("guide")


def test_print_has_the_statement_once_and_points_to_its_page(book):
    built = build(book, ["thm-fair"], "latex")
    tex = (built.out / "tiny.tex").read_text("utf-8")
    assert tex.count(r"Theorem thm\PYGZus{}fair") == 1
    assert r"proof-thm-fair}}\quad Machine-checked" in tex
    assert r"Machine-checked: page~\pageref{\detokenize{guide:formal-thm-fair}}" in tex
    assert r"\label{\detokenize{guide:formal-thm-fair}}" in tex


def test_a_mark_that_names_nothing_fails_and_so_does_a_proof_without_a_mark(book):
    proof = PROOF.replace("Theorem", "Lemma") + PROOF.replace("fair", "bent")
    proof += PROOF.replace("fair", "lost")
    warnings = build(book, ["thm-fair", "thm-bent"], "doctest", proof).warnings
    assert "proofs/ has no Theorem thm_fair" in warnings
    assert "thm-bent, but no statement has that label" in warnings
    assert "proves thm-lost: add it to machine_checked" in warnings
