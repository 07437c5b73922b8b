PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: reproduce test lint docs bench leaderboard

# Overrides go in ARGS, as in: make reproduce ARGS="jobs=2"
reproduce: $(VENV)/installed
	$(BIN)/alr reproduce $(ARGS)

# The quick tests. ARGS="-m 'not slow'" adds the heavy ones.
test: lint
	$(BIN)/pytest -n auto --dist loadfile -m "not heavy and not slow" $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python scripts/check_docstrings.py

# The manual, as a site: open build/site/index.html. A warning is an error.
docs: $(VENV)/installed-docs
	rm -rf build/site
	$(BIN)/sphinx-build --quiet --fail-on-warning --conf-dir docs . build/site

bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# Rebuilds the results that ship with the package. ARGS narrows that, as in ARGS="sampler=ivr".
leaderboard: $(VENV)/installed-dev
	$(BIN)/python -m pip install --quiet --editable ".[botorch]"
	$(BIN)/python scripts/ship_results.py suite $(ARGS)
	$(BIN)/python scripts/ship_results.py suite_large $(ARGS)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/installed

$(VENV)/installed-docs: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[docs]"
	touch $@ $(VENV)/installed
