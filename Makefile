# `make solve` and `make test` set up whatever they need, in .venv.
PYTHON ?= python3
PUZZLE ?= data/puzzle.txt
BIN := .venv/bin

.PHONY: solve test lint bench

solve: .venv/installed
	@$(BIN)/python -m cpmodel solve "$(PUZZLE)"

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Measures again and rewrites docs/performance.md, which says what REFERENCE=DIR may hold.
bench: .venv/installed-dev
	$(BIN)/python bench/measure.py $(if $(REFERENCE),--reference "$(REFERENCE)")

$(BIN)/python:
	@$(PYTHON) -m venv .venv

# A compiled module hides later edits to its source, so those install it again.
.venv/installed-dev: EXTRAS := [dev]
.venv/installed .venv/installed-dev: pyproject.toml $(wildcard cpmodel/dfs/*.py cpmodel/dfs/*.pxd) | $(BIN)/python
	@echo "Installing into .venv and compiling the search: about a minute." >&2
	@rm -f cpmodel/dfs/*.so cpmodel/dfs/*.c
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".$(EXTRAS)"
	@touch .venv/installed $@
