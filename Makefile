PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile -c constraints.txt
# pip would compile on one core, and the libraries' own tests too. Some libraries ship files that do not compile.
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j0 -x '/tests/' .venv/lib || true

.PHONY: install dev run test test-all test-live lint types bench pins

# pip does not compile an editable install, and where Python may not do so either, every start would.
install: .venv/.installed
	@$(BIN)/python -m compileall -q corpus kg analysis app

dev: .venv/.dev
	@$(BIN)/python -m compileall -q corpus kg analysis app

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e .
	@$(COMPILE)
	touch $@

# mypy and editors find the four folders as litgap.* through this link.
.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e '.[dev]'
	@$(COMPILE)
	mkdir -p .venv/src && ln -sfn ../.. .venv/src/litgap
	touch .venv/.installed $@

run: install
	$(BIN)/litgap app $(ARGS)

test: dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --dist loadfile -m "not slow" $(ARGS)

test-all: dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --dist loadfile $(ARGS)

# One known record at each real service. It needs the internet, so `test` leaves it out.
test-live: dev
	$(BIN)/pytest tests/live/check_services.py $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=.venv/src $(BIN)/lint-imports

types: dev
	MYPYPATH=.venv/src $(BIN)/mypy --strict -p litgap.corpus -p litgap.kg -p litgap.analysis -p litgap.app

bench: dev
	$(BIN)/python -m benchmarks $(ARGS)

pins: dev
	$(BIN)/python -m pip list --format freeze --exclude-editable --exclude pip --exclude setuptools > constraints.txt
