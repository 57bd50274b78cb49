"""Every form of one small corpus gives the same documents, or a message with the cause."""

import bz2
import gzip
import hashlib
import json
import lzma
import struct
import sys
import tracemalloc

import numpy as np
import pytest

from nonvacuous.cli import main
from nonvacuous.corpus import Corpus, ReadOptions, documents, read_corpus

TEXTS = ['a café; "open late"', "one, two", "last"]
LINES = "\n".join(TEXTS) + "\n"
JSONL = "".join(json.dumps({"id": i, "text": text}) + "\n" for i, text in enumerate(TEXTS))
CSV = 'id,text\n0,"a café; ""open late"""\n1,"one, two"\n2,last\n'
SEMICOLONS = 'id;text\n0;"a café; ""open late"""\n1;one, two\n2;last\n'
TSV = "text\tid\n" + "".join(f"{text}\t{i}\n" for i, text in enumerate(TEXTS))
CLEAN = {"a.txt": LINES, "a.jsonl": JSONL, "a.csv": CSV, "a.tsv": TSV}
SAVED = {
    "plain": str.encode,
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text[:-1].encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}


def tokens_file(*ids, dtype="<u2"):
    return np.array(ids, dtype=dtype).tobytes()


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("saved", SAVED)
def test_how_a_file_was_saved_changes_nothing(write, texts, name, saved):
    assert texts(read_corpus(write(name, SAVED[saved](CLEAN[name])))) == TEXTS


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize(("suffix", "packer"), [(".gz", gzip), (".XZ", lzma), (".bz2", bz2)])
def test_packed_files(write, texts, name, suffix, packer):
    packed = packer.compress(CLEAN[name].encode())
    assert texts(read_corpus(write(name + suffix, packed))) == TEXTS
    with pytest.raises(ValueError, match="cut short or damaged"):
        read_corpus(write(name + suffix, packed[:-5]))


@pytest.mark.parametrize(
    ("name", "content", "options", "note"),
    [
        ("a.csv", SEMICOLONS, {}, None),
        ("a.csv", TSV, {}, None),
        ("a.csv", CSV.replace("id,text", "ID, Text "), {}, None),
        ("a.csv", 'id, "text"\n0, "a café; ""open late"""\n1, "one, two"\n2, last', {}, None),
        ("a.csv", CSV.replace("text", "Full_Text"), {"column": "full text"}, None),
        ("a.csv", "My glosses, 2024\n,\n" + CSV, {}, "above the header"),
        ("a.csv", "Text\n\n" + CSV, {}, "above the header"),
        ("a.csv", "Text,\n,\n" + CSV, {}, "above the header"),
        ("a.csv", "sep=;\n" + SEMICOLONS, {}, "above the header"),
        ("a.csv", CSV + ",\n", {}, "empty row"),
        ("a.csv", CSV + "3,\n", {}, "no text"),
        ("a.csv", CSV + "\ufeffid,text\n", {}, "repeat of the header"),
        ("a.csv", "text\n" + LINES, {}, "one column"),
        ("a.csv", CSV.encode("cp1252"), {"encoding": "cp1252"}, None),
        ("a.dat", CSV, {"format": "csv"}, None),
        ("a.jsonl", JSONL.replace('"text"', '"TEXT"'), {}, None),
        ("a.jsonl", JSONL.replace('"text"', '"body"'), {"column": "body"}, None),
        ("a.jsonl", JSONL + '{"text": null}\n', {}, "no text"),
        ("a.jsonl", "\n".join(map(json.dumps, TEXTS)), {}, None),
        ("a.jsonl", "\n".join(json.dumps({"x": text}) for text in TEXTS), {}, "only field"),
        ("a.txt", gzip.compress(LINES.encode()), {}, None),
        ("a.txt", LINES + " \n\n", {}, None),
        ("a.txt", LINES.encode("utf-16-le"), {"encoding": "utf-16-le"}, None),
    ],
)
def test_untidy_files_give_the_same_documents_and_a_note(
    write, texts, name, content, options, note
):
    corpus = read_corpus(write(name, content), ReadOptions(**options))
    assert texts(corpus) == TEXTS
    assert any(note in line for line in corpus.notes) if note else corpus.notes == ()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "holds no documents"),
        ("a.csv", "id,text\n", "holds no documents"),
        ("a.csv", ",,\n", "no column is called 'text'"),
        ("a.txt", np.random.default_rng(0).bytes(999), "binary data"),
        ("a.txt", ("ok\n" + LINES).encode("cp1252"), "line 2: this is not utf-8 text"),
        ("a.txt", "café".encode()[:-1], "cut short inside a character"),
        ("a.txt", LINES.encode("utf-16-le"), "--encoding utf-16-le"),
        ("a.txt", JSONL, "--format jsonl"),
        ("a.xlsx", b"PK\x03\x04\x14\x00", "Excel workbook"),
        ("a.pdf", b"%PDF-1.7\n", "PDF"),
        ("a.jsonl", JSONL[:-5], "line 3: this line is cut short"),
        ("a.jsonl", JSONL + '{"id": 3}', "line 4: no field is called 'text'; found 'id'"),
        ("a.jsonl", '{"text": 7}', "must be a JSON string, not 7"),
        ("a.jsonl", '{"text": "\\ud83d"}', "half of a character"),
        ("a.jsonl", '{"text":' * 100_000, "too deep"),
        ("a.json", json.dumps(TEXTS)[:-3], "record 3: this is cut short"),
        ("a.csv", CSV.replace("text", "body"), "found 'id', 'body'"),
        ("a.csv", "My glosses\n" + CSV.replace("text", "body"), "found 'id', 'body'"),
        ("a.csv", CSV + '3,"cut sh', "line 5: the file is cut short"),
        ("a.csv", CSV + "3,one, two\n", "line 5: this row has 3 cells"),
        ("a.csv", "id,text,label\n1,whole,x\n2,cut sh", "line 3: the file is cut short"),
        ("a.csv", "kind,body\ntext,a\nlink,b\n", "line 2: 'text' may be a heading or a value"),
        ("a.csv", "text,text\na,b\n", "two columns"),
        ("train.bin", b"", "is empty"),
        ("train.bin", tokens_file(1, 50256) + b"\0", "size is odd"),
        ("train.bin", tokens_file(1, 50256, 2), "first 4 bytes are whole documents"),
        ("train.bin", tokens_file(1, 2), "no end marker"),
        ("train.bin", tokens_file(60000, 50256), "holds id 60,000"),
        ("train.bin", tokens_file(1, 50256, dtype="<u4"), "32-bit"),
        ("train.bin.gz", gzip.compress(tokens_file(1, 50256)), "unpack it"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_gets_one_line_that_names_it_and_the_cause(write, capsys, name, content, cause):
    assert main(["inspect", str(write(name, content))]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert name in printed.err
    assert cause in printed.err


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.txt", {"encoding": "utf-16"}, "not utf-16 text"),
        ("a.txt", {"column": "body"}, "has no --column"),
        ("a.jsonl", {"split": "paragraphs"}, "leave out --split"),
    ],
)
def test_an_option_that_does_not_fit_the_file_is_refused(write, name, options, cause):
    with pytest.raises(ValueError, match=cause):
        read_corpus(write(name, CLEAN[name]), ReadOptions(**options))


def test_lines_in_paragraphs_are_doubted_beside_the_claim_until_the_user_decides(write):
    path = write("a.txt", "a\nb\n\nc\nd\n")
    assert "--split paragraphs" in read_corpus(path).skipped[0]
    assert read_corpus(path, ReadOptions(split="lines")).skipped == ()


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file or folder called"):
        read_corpus(tmp_path / "absent.txt")


@pytest.mark.parametrize(
    "options",
    [{"tokenizer": "gpt5"}, {"split": "words"}, {"encoding": "hex"}, {"column": 3}, {"format": ""}],
)
def test_impossible_options_are_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must"):
        ReadOptions(**options)


def test_the_three_ways_to_split_text(write, texts):
    path = write("a.txt", "a\r\nb\r\n \r\n\r\nc\u2028d\r\n")
    found = {s: texts(read_corpus(path, ReadOptions(split=s))) for s in ("paragraphs", "files")}
    assert found == {"paragraphs": ["a\nb", "c\u2028d"], "files": ["a\nb\n \n\nc\u2028d"]}
    assert texts(read_corpus(path)) == ["a", "b", "c\u2028d"]


def test_text_is_kept_as_written(write, texts):
    corpus = read_corpus(write("a.csv", 'id,text\n1," cafe\u0301\u00a0\r\nbar"\n'))
    assert texts(corpus) == [" cafe\u0301\u00a0\nbar"]
    assert [note.split()[0] for note in corpus.notes] == ["Read", "Kept"]


def test_a_folder_is_read_in_order_and_what_is_left_out_is_named(write, texts, tmp_path):
    write("c.jsonl.gz", gzip.compress(b'{"text": "3"}'))
    write("b/deep/er.csv", "id,text\n1,2")
    write("a.TXT", "1")
    for name in ".git/x.txt", "photo.png", "empty.txt":
        write(name, "")
    corpus = read_corpus(tmp_path)
    assert texts(corpus) == ["1", "2", "3"]
    for name, note in zip([".git", "empty.txt", "photo.png"], corpus.notes, strict=True):
        assert name in note


def test_a_token_file_is_mapped_and_cut_at_its_markers(write, monkeypatch):
    monkeypatch.setattr(documents, "CHUNK_TOKENS", 2)
    corpus = read_corpus(write("train.bin", tokens_file(5, 6, 50256, 7, 50256, 5, 6, 50256)))
    assert isinstance(corpus.tokens, np.memmap)
    assert (corpus.offsets.tolist(), corpus.duplicates) == ([0, 3, 5, 8], 1)
    assert corpus.fingerprint == Corpus.from_documents([[5, 6], [7], [5, 6]], 50257).fingerprint


def test_the_fingerprint_is_the_documented_hash():
    expected = hashlib.sha256(struct.pack("<5I", 257, 104, 105, 256, 256)).hexdigest()
    assert Corpus.from_documents([[104, 105], []], 257).fingerprint == expected


@pytest.mark.parametrize("bad", [[], [[3]], [[-1]], [[0.5]], [[[0]]]])
def test_impossible_documents_are_refused(bad):
    with pytest.raises(ValueError, match="document"):
        Corpus.from_documents(bad, vocab_size=4)


def test_reading_needs_little_more_memory_than_the_tokens(write):
    path = write("a.txt.gz", gzip.compress((b"x" * 9999 + b"\n") * 2000, 1))
    tracemalloc.start()
    corpus = read_corpus(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.25 * corpus.tokens.nbytes


def test_inspect_counts_in_json(write, capsys):
    assert main(["inspect", str(write("a.txt", "hi\nho\nhi\n")), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["documents"], found["tokens"], found["duplicates"]) == (3, 9, 1)
    documents = [list(text) for text in (b"hi", b"ho", b"hi")]
    assert found["fingerprint"] == Corpus.from_documents(documents, 257).fingerprint


def test_inspect_shows_the_first_document_and_warns_of_duplicates(write, capsys):
    assert main(["inspect", str(write("a.txt", "café\ncafé\n"))]) == 0
    printed = capsys.readouterr().out
    assert "'café'" in printed
    assert "independent" in printed


def test_gpt2_without_its_extra_says_what_to_install(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    with pytest.raises(ValueError, match=r"pip install '\.\[gpt2\]'"):
        read_corpus(write("a.txt", "a"), ReadOptions(tokenizer="gpt2"))


def test_a_tokenizer_from_a_folder_never_ends_or_cuts_a_document(write, tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    path = write("a.txt", "w1 <|endoftext|> w2\n")
    options = ReadOptions(tokenizer="gpt2", tokenizer_folder=str(tmp_path))
    with pytest.raises(ValueError, match="could not load"):
        read_corpus(path, options)

    # A stand-in of GPT-2's size, so that the test needs no download.
    words = [*(f"w{i}" for i in range(50_253)), "<|", "endoftext", "|>"]
    vocabulary = {word: i for i, word in enumerate(words)}
    stand_in = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, unk_token="w0"))
    stand_in.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    stand_in.save(str(tmp_path / "tokenizer.json"))
    with pytest.raises(ValueError, match="not GPT-2's"):
        read_corpus(path, options)

    stand_in.add_special_tokens(["<|endoftext|>"])
    stand_in.enable_truncation(2)
    stand_in.save(str(tmp_path / "tokenizer.json"))
    assert read_corpus(path, options).tokens.tolist() == [1, 50_253, 50_254, 50_255, 2, 50_256]
