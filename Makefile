# `make solve` and `make test` set up whatever they need, in .venv.
PUZZLE ?= data/puzzle.txt
BIN := .venv/bin
COMPILED := cpmodel/dfs/* cpmodel/legality

# The first of these that OR-Tools has wheels for makes the environment. PYTHON=... names another.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python
SUITS := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' >/dev/null 2>&1

.PHONY: solve test test-slow lint format bench notebooks

solve: .venv/installed
	@$(BIN)/python -m cpmodel solve "$(PUZZLE)"

test: .venv/installed-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

# The reference puzzles, the lessons, the docs' commands, the benchmark, and the longer checks.
test-slow: .venv/installed-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: .venv/installed-dev
	$(BIN)/ruff check --select I --fix --quiet .
	$(BIN)/ruff format .

# Measures again and rewrites docs/performance.md, which says what REFERENCE=DIR may hold.
bench: .venv/installed-dev
	$(BIN)/python bench/measure.py $(if $(REFERENCE),--reference "$(REFERENCE)")

# Runs every lesson, and rewrites its notebook in docs/course. It takes about two minutes.
notebooks: .venv/installed-dev
	$(BIN)/python docs/course/make_notebooks.py

# A compiled module hides later edits to its source, so those install it again. An environment
# that cannot work is made afresh, and a fresh one is removed unless its install succeeds.
.venv/installed-dev: EXTRAS := [dev]
.venv/installed .venv/installed-dev: pyproject.toml $(wildcard $(COMPILED:=.py) $(COMPILED:=.pxd))
	@set -e; \
	if ! { $(BIN)/python $(SUITS) && $(BIN)/python -m pip --version >/dev/null 2>&1; }; then \
	    for python in $(PYTHON) ""; do "$$python" $(SUITS) && break; done; \
	    if [ -z "$$python" ]; then \
	        echo "cpmodel needs Python 3.11, 3.12, 3.13 or 3.14, and tried: $(PYTHON)" >&2; \
	        echo "Install one, or name it: make solve PYTHON=/path/to/python3.13" >&2; \
	        exit 2; \
	    fi; \
	    trap '[ -e $@ ] || rm -rf .venv' EXIT; trap 'exit 130' INT HUP TERM; \
	    "$$python" -m venv --clear .venv; \
	fi; \
	echo "Installing into .venv and compiling the search: about a minute." >&2; \
	rm -f $(COMPILED:=.*so) $(COMPILED:=.c); \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".$(EXTRAS)"; \
	touch .venv/installed $@
