"""What a person sees beside "Proved" and "Verified"."""

import json
import re
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from nonvacuous.baselines import measure_rivals
from nonvacuous.corpus import Corpus, ReadOptions, read_corpus
from nonvacuous.lab import caveats, report, sampling
from nonvacuous.lab.certificate import Certificate, round_up
from nonvacuous.lab.certify import certify
from nonvacuous.lab.summary import summarize
from nonvacuous.lab.verify import verify
from tests.cli.test_commands_page import NAMED
from tests.lab.conftest import TINY, in_version_1

STORED = Path(__file__).parent / "stored"


def words(text):
    return " ".join(text.split())


def beside_proved(out):
    return words(out[out.index("Proved") :].split("\n\n")[0])


@pytest.fixture(scope="module")
def made(text, tiny):
    return certify(text, tiny, steps=60)


def test_the_claim_comes_first_and_all_fits_half_a_screen(made):
    out = str(made)
    lines = out.splitlines()
    assert out.startswith("Proved: if the documents")
    assert len(lines) <= 24  # the command adds one
    assert max(map(len, lines)) <= report.WIDTH
    rungs = [float(figure) for figure in re.findall(r"(?m)^ +(\d+\.\d{3})  ", out)]
    assert len(rungs) == 7
    assert rungs == sorted(rungs, reverse=True)
    assert "a trigram, on 60 held-out documents" in out
    assert "Top-1" not in out


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        ([], ["betting bound *", "Eq. 1", "held-out", "bigram table", "Proved: if the documents"]),
        (["--subsample=500"], ["two-step betting bound *", "Eq. 3", "scored on, 500 documents"]),
        (["--claim=next-token"], ["(Azuma) *", "nothing about a new document"]),
    ],
)
@pytest.mark.usefixtures("repeatable_samples")
def test_the_details_hold_every_other_bound(command, text, tmp_path, options, phrases):
    out = command(
        "certify", text, "--out", tmp_path / "out", "--details", *TINY, "--steps=5", *options
    )[1]
    for phrase in [*phrases, "not all at once", "best unigram", "uniform guessing"]:
        assert phrase in words(out)
    assert command("verify", tmp_path / "out", text)[0] == 0


def test_the_details_round_every_bound_up(made):
    summary = deepcopy(made.summary)
    summary["bounds"]["kl"], summary["top_k"]["1"]["bounds"]["kl"] = 3.1231, 0.4441
    assert "kl bound 3.124 44.5%" in words(
        report.report(summary, summary["baselines"], details=True)
    )


def test_the_json_keeps_its_keys_and_the_manual_names_every_one(made, text, tmp_path):
    checked, summary = verify(made.certificate, text).summary, json.loads(json.dumps(made.summary))
    keys = """claim inequality delta bound next_token_bound paper_bound bounds empirical_risk
        empirical_token_risk loss_variance held_out_risk size_bits alpha documents
        held_out_documents subsample scored_tokens vocab_size listed_tokens parameters
        adjustable_parameters trained_parameters top_k settings baselines"""
    assert set(keys.split()) <= set(summary)
    baselines, corpus = summary["baselines"], made.corpus
    assert {"uniform", "unigram", "bigram", "coded_bigram", "documents"} <= set(baselines)
    assert baselines["rivals"] == vars(measure_rivals(corpus, *sampling.split(corpus)))
    keys = """holds bound recomputed_bound scored_documents claim inequality delta empirical_risk
        empirical_token_risk size_bits documents"""
    assert set(keys.split()) <= set(checked)

    made.certificate.save(tmp_path / "out")
    stored = json.loads((tmp_path / "out").read_text("utf-8"))
    objects = [summary, baselines, summary["measured"], summary["top_k"]["1"], summary["bounds"]]
    objects += [checked, stored, stored["corpus_reading"], certify(["a"], counting=True).summary]
    assert {key for fields in objects for key in fields} - NAMED == set()


def test_a_tiny_corpus_is_called_vacuous_and_its_duplicates_draw_a_warning(command, tmp_path):
    file, corpus = tmp_path / "out", tmp_path / "tiny.txt"
    corpus.write_text("one\ntwo\none\n", "utf-8")
    status, out, err = command("certify", corpus, "--out", file, *TINY)
    assert status == 0
    assert "Vacuous: that is no better than uniform guessing. More documents" in words(out)
    assert "not independent" in err  # before the training
    checked = command("verify", file, corpus)[1]
    assert "That is vacuous" in beside_proved(checked)
    for shown in beside_proved(out), beside_proved(checked):
        assert "1 of 3 documents repeat" in shown
        assert "knows 1 of the 257 tokens" in shown


def test_skipped_data_stands_beside_the_claim(short_text, tmp_path):
    file, folder = tmp_path / "out", tmp_path / "corpus"
    folder.mkdir()
    (folder / "numbers.txt").write_bytes(short_text.read_bytes())
    (folder / "most of it.docx").write_bytes(b"PK\3\4\0")
    for result in certify(folder, preset="quick", steps=1, out=file), verify(file, folder):
        assert "most of it.docx" in beside_proved(str(result))
        assert "most of it.docx" in " ".join(result.summary["caveats"])


def test_verify_shows_which_column_was_certified(command, tmp_path):
    file, table = tmp_path / "out", tmp_path / "two.csv"
    rows = "".join(f"\x1b[2Jticket-{n},note {n}\n" for n in range(200))
    table.write_text(f"id,text\n{rows}", "utf-8")
    command("certify", table, "--column=id", "--out", file, *TINY, "--steps=1")
    status, out, _ = command("verify", file, table)
    assert status == 0
    assert "Read as a document is the column 'id' of a row" in words(out)
    assert r"First '\x1b[2Jticket-0'" in words(out)
    assert "\x1b" not in out
    assert "the column 'text' of a row, and number 1 is 'note 0'" in beside_proved(out)


def test_an_old_certificate_reads_its_corpus_as_it_did_then(command, text, tmp_path):
    lines = text.read_text("utf-8").splitlines(keepends=True)
    (tmp_path / "stories.txt").write_text("<|endoftext|>\n".join(lines[:100]), "utf-8")
    then = read_corpus(tmp_path / "stories.txt", ReadOptions(reader="1"))
    fields = json.loads((STORED / "sublora.json").read_text("utf-8"))
    fields |= {"corpus_fingerprint": then.fingerprint, "bound": 20}
    (tmp_path / "file").write_text(json.dumps(fields), "utf-8")
    status, out, _ = command("verify", tmp_path / "file", tmp_path / "stories.txt")
    assert status == 0
    assert "199 documents" in out
    assert "today's reader would find other documents" in beside_proved(out)
    assert "today's reader" not in command("verify", STORED / "sublora.json", text)[1]


def test_an_old_claim_that_leaves_out_hard_documents_is_told_why(command, tiny, tmp_path):
    path, file = tmp_path / "arranged.txt", tmp_path / "file"
    path.write_text(("aaaaaaa\n" * 49 + "QZ#J@X!\n") * 100, "utf-8")
    run = in_version_1(read_corpus(path), tiny)
    assert any("far from the corpus's" in caveat for caveat in summarize(run)["caveats"])
    replace(run.certificate, bound=round_up(run.evidence.bound("betting"))).save(file)
    status, out, _ = command("verify", file, path)
    assert status == 1
    assert "would pass if every 50th document were left out" in words(out)
    assert f"The bound that does hold is {run.certificate.bound:.4f}." in words(out)


def test_independent_draws_get_no_warning_and_a_sorted_corpus_does(tiny):
    rng = np.random.default_rng(0)
    documents = [rng.integers(3, size=n) for n in rng.integers(20, 40, size=2000)]
    run = certify(Corpus.from_documents(documents, 4), replace(tiny, steps=20, vocabulary=4))
    assert summarize(run)["caveats"] == []
    ordered = Corpus.from_documents(sorted(documents, key=len), 4)
    found = verify(replace(run.certificate, fingerprint=ordered.fingerprint), ordered)
    assert "Neighbouring documents have similar lengths" in caveats.about_result(found)[0]


def test_the_glosses_are_no_random_draw_whether_named_or_not(text, glosses):
    assert "a demonstration" in caveats.about_corpus(glosses)[0]
    assert caveats.about_corpus(read_corpus(text)) == []


@pytest.mark.parametrize(
    ("bound", "meaning"),
    [
        (1.9, "guessing, but not the unigram, the bigram or the trigram. That does not"),
        (1.69, "but not the bigram or the trigram. It is too close to the unigram to call."),
        (1.4, "and the unigram, but not the bigram or the trigram. The model uses context."),
        (0.95, "and the bigram, but not the trigram. The model uses more context than"),
        (0.6, "the bigram and the trigram. The model uses more"),
    ],
)
def test_what_a_bound_beats(run, bound, meaning):
    baselines = deepcopy(run.summary["baselines"])
    baselines["rivals"] |= {"unigram": 1.7, "bigram": 1.2, "trigram": 0.8}
    baselines["unigram"]["bits_per_token"], baselines["bigram"]["bits_per_token"] = 1.6, 1.0
    out = report.report(run.summary | {"bound": bound}, baselines)
    assert meaning in words(out)


def test_a_strangers_words_cannot_steer_the_terminal(command, run, text, tmp_path):
    hostile = dict(run.summary, assumptions=["a\x1b[2Jb"])
    assert r"Assumed: a\x1b[2Jb" in report.report(hostile, hostile["baselines"])
    err = command("verify", tmp_path / "no\x1b[2J\nfile", text)[2]
    certificate = replace(Certificate.load(STORED / "sublora.json"), fingerprint="\x1b[2J")
    certificate.save(tmp_path / "file")
    err += command("verify", tmp_path / "file", text)[2]
    assert ("\x1b" in err, err.count("\n")) == (False, 2)
