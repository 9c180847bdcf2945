# Each target makes the virtual environment that it needs.
PYTHON ?= python3
RUN := .venv/bin
DEV := .venv-dev/bin

.PHONY: check test test-all docs

check: $(RUN)/.installed
	$(RUN)/lemmascope check

test: $(DEV)/.installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports
	$(DEV)/pytest -q -n auto --dist worksteal -m "not slow"

# Ray and Hugging Face's datasets are large, and only slow tests use them.
test-all: test
	$(DEV)/python -m pip install --quiet --editable ".[ray]" datasets
	$(DEV)/pytest -q -n auto --dist worksteal -m slow

docs: $(RUN)/.installed
	$(RUN)/lemmascope audit --no-cache --timeout 120 --format markdown --output catalogue.md
	$(RUN)/python -m checker.lean.listing docs/constants.md

$(RUN)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN)/python -m pip install --quiet --editable .
	$(@D)/python -m compileall -q checker theorems
	touch $@

# The plugin is installed as a copy, even in an editable install.
$(DEV)/.installed: pyproject.toml checker/cli/pytest_plugin.py
	$(PYTHON) -m venv .venv-dev
	$(DEV)/python -m pip install --quiet --editable ".[dev]"
	$(@D)/python -m compileall -q checker theorems
	touch $@
