"""Search with Pagefind, in place of Sphinx's own, which finds no numbers and only whole pages.

A book turns it on by listing this module under ``extensions``. Pagefind fetches its files, which
a browser refuses from a disk, so all of them are also packed into one script.
"""

import base64
import html
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from nonvacuous_sphinx.book import complain
from nonvacuous_sphinx.html_site import (
    Context,
    after_site,
    as_json,
    before_page,
    json_element,
    write,
)
from nonvacuous_sphinx.pages.listings import numbered_title
from nonvacuous_sphinx.web.passages import Cutter, Passage

FOLDER = "_search"
BETWEEN_BLOCKS = " ¶ "  # search.js splits a passage here
MOST_FRAGMENT_FILES = 400
PAGE = """<h1>Search</h1>
<form class="search-form" role="search">
<input type="search" name="q" aria-label="Search the book" autocomplete="off" spellcheck="false">
</form>
<p id="search-status" role="status">Look for words, a number, a label such as
<code>thm-hoeffding</code>, or an option. Put quotation marks around an exact phrase.</p>
<noscript><p>The search needs JavaScript.</p></noscript>
<ol id="search-results"></ol>
<button type="button" id="search-more" hidden>More results</button>
"""


def _cut(app: Sphinx, page: nodes.document, docname: str) -> None:
    vars(app).setdefault("book_passages", {})[docname] = Cutter(app.env, docname, page).passages


def _search_page(app: Sphinx) -> Iterator[tuple[str, Context, str]]:
    uri, env = app.builder.get_target_uri, app.env
    titles = {uri(docname): numbered_title(env, docname) for docname in sorted(env.found_docs)}
    body = PAGE + json_element('id="page-titles"', titles)
    hidden = '<meta name="robots" content="noindex">'
    context = {"title": "Search", "body": body, "metatags": hidden, "has_maths_elements": True}
    yield "search", context, "page.html"


def _add_scripts(app: Sphinx, docname: str, template: str, context: Context, _: object) -> None:
    # Sphinx's highlighter would open the answers, and paint over the labels of drawings.
    scripts = context["script_files"]
    scripts[:] = [script for script in scripts if "sphinx_highlight" not in str(script.filename)]
    if docname == "search":
        for script in (f"../{FOLDER}/lists.js", "spelling.js", "search.js"):
            app.add_js_file(script, priority=550, loading_method="defer")


def _record(key: str, address: str, passage: Passage) -> str:
    """A passage as the small page that Pagefind reads."""
    fields = {"url": address, "title": passage.title, "kind": f"kind{passage.kind}"}
    fields |= {"key": key, "names": " | ".join(filter(None, passage.names))}
    fields["formulas"] = json.dumps(passage.formulas)
    head = "".join(
        f'<meta data-pagefind-meta="{name}[content]" content="{html.escape(value)}">'
        for name, value in fields.items()
    )
    text = html.escape(BETWEEN_BLOCKS.join([passage.title, *passage.blocks, ""]))
    return f'<html lang="en"><head>{head}</head><body><p>{text}</p></body></html>'


def _write_index(app: Sphinx) -> None:
    cut = vars(app).setdefault("book_passages", {})
    for docname in app.env.found_docs - cut.keys():  # unchanged since an earlier build
        app.env.get_and_resolve_doctree(docname, app.builder, tags=app.tags)  # which cuts it
    # A word that only this passage has, its key, lets the page fetch it by name.
    passages = [
        (f"zq{crc32(f'{docname} {it.anchor} {it.title}'.encode())}q", docname, it)
        for docname in sorted(cut)
        for it in cut[docname]
        if it.blocks or it.names
    ]
    folder = Path(app.outdir, FOLDER)
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as site:
        for index, (key, docname, passage) in enumerate(passages):
            address = f"{app.builder.get_target_uri(docname)}#{passage.anchor}"
            Path(site, f"{index}.html").write_text(_record(key, address, passage), "utf-8")
        options = ["--include-characters=.", f"--max-fragments={MOST_FRAGMENT_FILES}", "--silent"]
        places = [f"--site={site}", f"--output-path={folder}"]
        subprocess.run([sys.executable, "-m", "pagefind", *places, *options], check=True)
    for unused in (*folder.glob("*-ui.*"), folder / "pagefind-highlight.js"):
        unused.unlink()
    _pack_for_disks(folder)
    write(app, f"{FOLDER}/lists.js", f"window.searchLists = {as_json(_lists(app, passages))};\n")


def _lists(app: Sphinx, passages: list[tuple[str, str, Passage]]) -> dict[str, object]:
    """The keys of what each name stands for, and how often each word is used."""
    names: dict[str, list[str]] = {}
    for key, _, passage in passages:
        for name in filter(None, dict.fromkeys(passage.names)):
            names.setdefault(name, []).append(key)
    for name, meant in app.config.search_names.items():
        if meant not in names:
            complain(f"search_names: nothing is called {meant}", app.config.root_doc)
        names[name] = [*names.get(meant, []), *names.get(name, [])]
    text = " ".join(line for *_, it in passages for line in (it.title, *it.names, *it.blocks))
    return {"names": names, "words": Counter(re.findall(r"\b[a-z]{3,}\b", text.lower()))}


def _pack_for_disks(folder: Path) -> None:
    files = {
        file.relative_to(folder).as_posix(): base64.b64encode(file.read_bytes()).decode()
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
    (folder / "packed.js").write_text(f"window.packedSearch = {json.dumps(files)};\n", "utf-8")


def _replace_sphinxs(app: Sphinx) -> None:
    """A build of one page has neither search."""
    if isinstance(app.builder, StandaloneHTMLBuilder) and not app.config.only_pages:
        app.builder.search = False
        before_page(app, _cut, priority=800)
        app.connect("html-collect-pages", _search_page)
        after_site(app, _write_index)


def setup(app: Sphinx) -> None:
    """Add the search page, and build the index last."""
    app.setup_extension("nonvacuous_sphinx")
    app.add_config_value("search_names", {}, "html")
    app.add_js_file("hits.js", priority=590, loading_method="defer")
    app.connect("builder-inited", _replace_sphinxs)
    app.connect("html-page-context", _add_scripts)
