# `make help` lists the targets. PAGE=hoeffding limits html and doctest to one page.
PYTHON ?= python3
TORCH := torch==2.13.0

# tox brings its own environment, and says so by setting BIN.
BIN ?= .venv/bin
READY := $(if $(filter .venv/bin,$(BIN)),.venv/book-installed)
PORT ?= 8000
# Checks run at once. With five, the long ones all start early and end together.
JOBS ?= 5
BUILD ?= _build$(if $(PAGE),/page/$(PAGE))
# Always -E: sphinx-proof keeps stale numbers and dead references in an incremental build.
SPHINX = "$(BIN)/python" -m sphinx -E -W -d $(BUILD)/doctrees/$@ $(if $(PAGE),-D only_pages=$(PAGE)) $(O)
PAGE_FILE = $(if $(PAGE),$(wildcard $(PAGE).md docs/$(PAGE).md docs/*/$(PAGE).md errata/$(PAGE).md))
# Stop here, because Sphinx would bury the cause in a crash report.
ifneq ($(PAGE),)
ifeq ($(PAGE_FILE),)
$(error No page is called $(PAGE). Give one file name without .md, as in PAGE=hoeffding)
endif
endif

.PHONY: help html latexpdf preview bench browser-test inpage doctest proofs fill pin test lab pretrained cpu-torch experiments clean

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/book-installed: pyproject.toml | .venv/pyvenv.cfg
	.venv/bin/python -m pip install --quiet --no-compile --editable ".[book]"
	touch $@

.venv/bin/tox: | .venv/pyvenv.cfg
	.venv/bin/python -m pip install --quiet --no-compile tox

html: $(READY) ## build the book in _build/html
	$(SPHINX) -b html . $(BUILD)/html $(PAGE_FILE)

# -Werror: a dead reference fails the build. The style file does the same for a missing glyph.
latexpdf: $(READY) ## print the book to _build/latex/nonvacuous.pdf (needs XeLaTeX)
	$(SPHINX) -b latex . $(BUILD)/latex
	cd $(BUILD)/latex && latexmk -pdfxe -Werror -silent -halt-on-error nonvacuous.tex

preview: $(READY) ## serve PAGE=name, and rebuild it whenever a file is saved
	@test -n "$(PAGE_FILE)" || { echo "Name a page, as in: make preview PAGE=hoeffding"; exit 2; }
	@echo "The page will be at http://127.0.0.1:$(PORT)/$(PAGE_FILE:.md=.html)"
	"$(BIN)/python" -m sphinx_autobuild --port $(PORT) --re-ignore '/(\.\w+|_build|__pycache__)/' \
	  -E -q -d $(BUILD)/doctrees/$@ -D only_pages=$(PAGE) -b html . $(BUILD)/html $(PAGE_FILE)

doctest: $(READY) ## check the book's numbers and rules
	$(SPHINX) -b doctest . $(BUILD)/doctest

fill: $(READY) ## write the outputs of PAGE=name into it, and with PROSE=1 its numbers too
	@test -n "$(PAGE_FILE)" || { echo "Name a page, as in: make fill PAGE=hoeffding"; exit 2; }
	"$(BIN)/python" -m nonvacuous_sphinx.fill $(if $(PROSE),--prose) $(PAGE_FILE)

proofs: ## check the formal proofs in proofs/ (needs Coq)
	$(PYTHON) proofs/check.py

pin: $(READY) ## record new labels and addresses in published/
	$(SPHINX) -b doctest -D update_published=1 . $(BUILD)/doctest

test: $(if $(READY),.venv/bin/tox) ## run every check, or ENVS=names, with tox
	"$(BIN)/python" -m tox run-parallel --parallel $(JOBS) --parallel-no-spinner $(if $(ENVS),-e $(ENVS))

node_modules/axe-core:
	! command -v npm >/dev/null || npm install --silent --no-save --no-package-lock --prefix . axe-core@4.14.1

browser-test: html node_modules/axe-core ## test the built book in Chromium and Firefox, and the PDF if it is built
	"$(BIN)/python" -m pip install --quiet --editable ".[browser]"
	"$(BIN)/python" -m pytest tests/browser

inpage: html ## run the chapters, or PAGE=name, in the Python that a browser gets (needs Node)
	"$(BIN)/python" -m pip install --quiet pytest
	PAGE=$(PAGE) BUILD=$(BUILD) "$(BIN)/python" -m pytest -q --tb=short tests/browser/test_inpage_chapters.py

bench: pretrained ## time the book's build and weigh its pages, then time scoring and certify (beside AGAINST=commit)
	"$(BIN)/python" -m pip install --quiet --editable ".[browser]"
	"$(BIN)/python" -m benchmarks.book
	"$(BIN)/python" -m benchmarks.scoring
	"$(BIN)/python" -m benchmarks.base_speed --print-only
	"$(BIN)/python" -m benchmarks.commands --print-only $(if $(AGAINST),--against $(AGAINST))

# PyPI's torch for Linux is a CUDA build of several GB, so ask for the CPU build by name.
cpu-torch: $(READY)
	"$(BIN)/python" -c "import torch" 2>/dev/null || \
	if [ "$$(uname)" != Linux ]; then "$(BIN)/python" -m pip install --quiet $(TORCH); else \
	  "$(BIN)/python" -m pip install --quiet $(TORCH)+cpu 2>/dev/null || \
	  "$(BIN)/python" -m pip install --quiet $(TORCH)+cpu --index-url https://download.pytorch.org/whl/cpu; \
	fi

lab: cpu-torch ## add what `nonvacuous certify` needs to .venv (torch for the CPU)
	"$(BIN)/python" -m pip install --quiet --editable ".[lab]"

pretrained: cpu-torch ## the same, and what `certify --base` needs
	"$(BIN)/python" -m pip install --quiet --editable ".[pretrained]"

experiments: lab ## measure every record again (slow)
	"$(BIN)/python" -m pip install --quiet --editable ".[experiments,bench]"
	set -e; for record in src/nonvacuous/data/records/*.json; do \
	  "$(BIN)/python" -m $$(sed -n 's/^ "command": "python -m \(.*\)",$$/\1/p' $$record); done

clean: ## remove what was built
	rm -rf _build
