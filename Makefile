# Each target makes the virtual environment that it needs.
PYTHON ?= python3
RUN := .venv/bin
DEV := .venv-dev/bin

.PHONY: check test catalogue

check: $(RUN)/.installed
	$(RUN)/lemmascope check

test: $(DEV)/.installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports
	$(DEV)/pytest -q -n auto

catalogue: $(RUN)/.installed
	$(RUN)/lemmascope audit --no-cache --format markdown --output catalogue.md

$(RUN)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN)/python -m pip install --quiet --editable .
	touch $@

$(DEV)/.installed: pyproject.toml
	$(PYTHON) -m venv .venv-dev
	$(DEV)/python -m pip install --quiet --editable ".[dev]"
	touch $@
