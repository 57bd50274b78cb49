"""Corpora as they are published give the right documents with no option."""

import gzip
import io
import json
import lzma
import re
import sys
import tarfile
import tracemalloc
import zipfile
from importlib import import_module

import pytest

from nonvacuous.cli import main
from nonvacuous.corpus import decoding, json_files, plain_text, read_corpus, unpacking

TEXTS = ["The ferry.\n\nIt leaves at dawn.", 'Moss, "green" ]', "Un café"]
RECORDS = [{"id": number, "text": text} for number, text in enumerate(TEXTS)]
FILES = {f"{9 - number}.txt": text for number, text in enumerate(TEXTS)}
CHAT = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yes?"}]
WIKI = " \n = A = \n \n One \n = 1 = \n \n = = Part = = \n \n Two \n \n \n = B = \n \n Three \n \n"
ARTICLES = ["= A = \n\n One \n = 1 = \n\n = = Part = = \n\n Two", "= B = \n\n Three"]
END = "<|endoftext|>"


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def zst(content):
    return import_module(unpacking.ZSTD).compress(content)


def tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            content = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def parquet(records, **options):
    pyarrow, packed = pytest.importorskip("pyarrow"), io.BytesIO()
    table = pyarrow.Table.from_pylist(records)
    pytest.importorskip("pyarrow.parquet").write_table(table, packed, **options)
    return packed.getvalue()


PUBLISHED = {
    "shard.jsonl.zst": zst(jsonl(RECORDS[:1])) + zst(jsonl(RECORDS[1:])),
    "compact.json": json.dumps(RECORDS),
    "indented.json": "\n" + json.dumps(RECORDS, indent=1) + "\n\n",
    "strings.json.gz": gzip.compress(json.dumps(TEXTS).encode("utf-16")),
    "after.txt": "".join(f"{text}\n{END}\n" for text in TEXTS),
    "before.txt": "".join(END + text for text in TEXTS),
    "between.txt": f" {END} ".join(TEXTS),
    "urlsf_subset00-1_data.xz": lzma.compress(tar(FILES)),
    "openwebtext.tar.xz": lzma.compress(tar({"owt/a_data.xz": lzma.compress(tar(FILES))})),
    "joined.tar": b"".join(tar({name: text}) for name, text in FILES.items()),
    "news.tgz": gzip.compress(tar({f"./{name[0]}": text for name, text in FILES.items()})),
    "mixed.tar": tar({"README": "x", "._a.txt": "x", "a.jsonl.zst": zst(jsonl(RECORDS))}),
    "texts.zip": zipped({"d/": "", "d/LICENSE.txt": "x", "__MACOSX/a.txt": "x"} | FILES),
    "nested.tar": tar({"a.zip": zipped(FILES)}),
}


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.parametrize("in_folder", [False, True])
def test_a_published_file(write, texts, name, in_folder):
    path = write(name, PUBLISHED[name])
    corpus = read_corpus(path.parent if in_folder else path)
    assert (texts(corpus), corpus.skipped) == (TEXTS, ())


def test_parquet_shards_beside_their_paperwork(write, texts, tmp_path):
    for name in "README.md", "LICENSE", "LICENSE-MIT.txt", "dataset_infos.json", ".gitattributes":
        write(name, "Not data")
    write("data/test-0.parquet", parquet(RECORDS[:2], row_group_size=1))
    write("data/train-0.parquet.gz", gzip.compress(parquet([RECORDS[2], {"text": None}])))
    corpus = read_corpus(tmp_path)
    assert texts(corpus) == TEXTS
    assert corpus.account == "a document is the field 'text' of a record"
    assert corpus.skipped == ("Read the test and train files together, as one corpus.",)


def test_data_whose_name_only_starts_like_a_licence_is_read(write, texts, tmp_path):
    write("license-plates.txt", "AB 12")
    assert texts(tmp_path) == ["AB 12"]


def test_parquet_that_cannot_be_read_says_why(write, texts, monkeypatch):
    path = write("a.parquet", parquet([{"id": 1, "body": "x"}]))
    with pytest.raises(ValueError, match=r"found 'id', 'body'.*--column"):
        read_corpus(path)
    assert texts(path, column="Body") == ["x"]
    with pytest.raises(ValueError, match="cut short or damaged"):
        read_corpus(write("b.parquet", path.read_bytes()[:-9]))
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(ValueError, match=r"pip install '\.\[parquet\]'"):
        read_corpus(path)


@pytest.mark.parametrize(
    "record",
    [
        {"id": "x", "messages": CHAT},
        {"conversations": [{"from": m["role"], "value": m["content"]} for m in CHAT]},
        {"messages": [m | {"content": [{"type": "text", "text": m["content"]}]} for m in CHAT]},
        CHAT,
    ],
)
def test_a_conversation_is_a_document(write, texts, record):
    expected = ["user: Hi\nassistant: Yes?"] * 2
    assert texts(write("a.jsonl", jsonl([record] * 2))) == expected
    assert texts(write("a.json", json.dumps([record] * 2))) == expected
    if isinstance(record, dict):
        assert texts(write("a.parquet", parquet([record] * 2))) == expected


def test_wikitext_gives_articles_from_text_and_from_rows(write, texts):
    assert texts(write("wiki.train.raw", WIKI)) == ARTICLES
    for line_end in "\n", "   \r\n":
        assert len(texts(write("wiki.txt", WIKI.replace(" \n", line_end)))) == 2
    rows = [{"text": line if line.strip() else ""} for line in WIKI.splitlines(keepends=True)]
    path = write("train.parquet", parquet(rows))
    assert texts(path) == ARTICLES
    assert len(texts(path, split="lines")) == 7


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (['"Go," she said.', "b"], None),
        (['"Go."', '"No," he said.'], None),
        (['"Never closed', "b"], None),
        (['"say ""a"""', '"b\nc"'], ['say "a"', "b\nc"]),
    ],
)
def test_a_tsv_shows_whether_its_cells_are_quoted(write, texts, cells, expected):
    path = write("a.tsv", "id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells))
    assert texts(path) == (expected or cells)


def test_an_array_is_read_in_pieces_however_long_its_line(write, texts, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE_CHARACTERS", 7)
    monkeypatch.setattr(json_files, "_READ_AHEAD_CHARACTERS", 1)
    assert texts(write("a.json", json.dumps(RECORDS))) == TEXTS


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.tsv", "a.tar"])
def test_what_is_not_text_is_not_kept_in_memory(write, name):
    rows = [{"text": "a", "other": "x" * 10_000}] * 1000
    content = {
        "a.json": lambda: json.dumps(rows, indent=1),
        "a.jsonl": lambda: jsonl(rows),
        "a.tsv": lambda: "text\tother\n" + f"a\t{rows[0]['other']}\n" * 1000,
        "a.tar": lambda: tar(dict.fromkeys(map("{}.jsonl".format, range(100)), jsonl(rows[:10]))),
    }[name]()
    path = write(name, content)
    tracemalloc.start()
    documents, peak = len(read_corpus(path)), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert documents == 1000
    assert peak < len(content) / 5


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tar", tar(FILES)[:520], "cut short"),
        ("a.tar", tar(FILES)[:1024], "cut short"),
        ("a.tar", tar(FILES)[:1100], "cut short"),
        ("a.tar", tar(FILES).replace(b"8.txt", b"X.txt"), "damaged"),
        ("a.tar", "<html>Not found</html>", "not an archive"),
        ("a.tar", tar({"README.md": "About"}), "holds no documents"),
        ("a.tar", tar({"b": tar({"c": tar({"d": tar({"e": tar(FILES)})})})}), "other archives"),
        ("a.zip", zipped(FILES)[:-9], "cut short"),
        ("a.jsonl.zst", zst(jsonl(RECORDS))[:-3], "cut short"),
        ("a.json", json.dumps(RECORDS)[:-1], "cut short"),
        ("a.json", json.dumps(RECORDS) * 2, "goes on after"),
        ("a.jsonl", jsonl([{"messages": [{"role": "user"}]}]), "a role and content each"),
        ("a.json", "[ ]", "holds no documents"),
        ("a.json", json.dumps({"data": RECORDS}, indent=1), "save that list alone"),
        ("a.json", json.dumps({"format": "nonvacuous certificate"}, indent=1), "a certificate"),
        ("a.txt", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_broken_file_is_refused_with_no_option_that_would_not_help(write, name, content, cause):
    with pytest.raises(ValueError, match=f"{name}.*{cause}") as refusal:
        read_corpus(write(name, content))
    assert "--column" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.txt", jsonl(RECORDS), {"--format jsonl": 3, "--format text": 3}),
        ("a.json", "plain\nwords\n", {"--format text": 2}),
        ("a.txt", "a\nb\n\nc\n", {"--split paragraphs": 2}),
        ("a.txt", f"a{END}b\n", {"--split endoftext": 2}),
        ("a.txt", "a\n" * 40 + f"{END}\nb\n", {"--split endoftext": 2, "--split lines": 42}),
        ("a.txt", "café!\n".encode("cp1252"), {"--encoding cp1252": 1}),
        ("a.dat", bytes([7, 0, 80, 196]), {"--format bin": 1}),
        ("a.tsv", 'id\ttext\n1\t"a\n2\tb"\n', {"--format plain-tsv": 2, "--format csv": 1}),
        ("a.tsv", 'id\ttext\n1\t"a\n', {"--format plain-tsv": 1}),
        ("a.tsv", 'text\n"a\nb"\n', {"--format plain-tsv": 2}),
        ("a.tar", tar({"a.txt": "a\nb"}), {"--split lines": 2}),
        ("a.tar", tar({"a.log": "a", "b.txt": "b"}), {"--format text": 2}),
        ("a.jsonl", jsonl([{"id": 1, "chosen": CHAT}]), {"--column chosen": 1}),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_the_option_that_a_message_names_works(write, capsys, monkeypatch, name, content, advice):
    monkeypatch.setattr(plain_text, "LAYOUT_CHARACTERS", 50)
    path = str(write(name, content))
    main(["inspect", path])
    said = "".join(capsys.readouterr())
    for option, documents in advice.items():
        assert all(word in said for word in option.split())
        assert main(["inspect", path, "--json", *option.split()]) == 0
        assert json.loads(capsys.readouterr().out)["documents"] == documents


def test_files_cut_into_lines_say_how_to_keep_them_whole(write, texts, tmp_path):
    for name in "a.txt", "b.txt":
        write(name, "one\ntwo")
    assert "--split files" in read_corpus(tmp_path).notes[0]
    assert texts(tmp_path, split="files") == ["one\ntwo"] * 2


def test_skipped_data_comes_first(write, capsys, tmp_path):
    write("a.jsonl", jsonl([{"messages": [*CHAT, {"role": "assistant", "tool_calls": [{}]}]}]))
    write("more.xlsx", "data")
    main(["inspect", str(tmp_path)])
    first, second, *_ = capsys.readouterr().out.splitlines()
    assert re.match("Warning: .*tool call", first)
    assert re.match("Warning: .*more.xlsx", second)


BOMBS = {
    "a.txt.gz": lambda text: gzip.compress(text),
    "a.txt.zst": lambda text: zst(text),
    "a.tar": lambda text: tar({f"{n}.txt.xz": lzma.compress(text[::2]) for n in range(2)}),
    "a.zip": lambda text: zipped({"a.txt": text}),
    "a.parquet": lambda text: parquet([{"text": text[:10_000].decode()}] * 100),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_until_the_limit_is_raised(write, capsys, monkeypatch, name):
    monkeypatch.setattr(unpacking, "UNPACKED_FLOOR_BYTES", 1000)
    monkeypatch.setattr(unpacking, "UNPACKED_RATIO", 50)
    path = str(write(name, BOMBS[name](b"a" * 1_000_000)))
    assert main(["inspect", path]) == 2
    assert "--max-unpacked" in capsys.readouterr().err
    assert main(["inspect", path, "--max-unpacked", "0.002"]) == 0


def test_a_bomb_is_refused_before_any_of_it_is_parsed(write, texts):
    with pytest.raises(ValueError, match="past the limit"):
        texts(write("a.jsonl.gz", gzip.compress(b"not JSON\n" * 200_000)), max_unpacked_gb=0.001)


@pytest.mark.parametrize("content", ["\x1b[2J\x9b\u202e", b"\xff", ""])
def test_escape_codes_never_reach_the_terminal(write, capsys, content):
    code = "\x1b]0;x\x07\n"
    table = f"\x1b[1mid,text\n{code}"
    path = write("a.tar", tar({f"{code}.png": table, f"{code}.txt": content}))
    main(["inspect", str(path)])
    main(["inspect", str(path), "--format", "csv"])
    main(["inspect", code])
    printed = "".join(capsys.readouterr())
    assert r"\x1b]0;x\x07\n" in printed
    assert printed.replace("\n", "").isprintable()
