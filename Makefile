# `make run` and `make test` do all set-up themselves, into .venv.
BIN := .venv/bin
SUPPORTED := import sys, venv; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)

.PHONY: run lint check test bench extras

run: .venv/run-ready
	$(BIN)/sayn run

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# The quick part of `make test`: it leaves out the tests that start a process or read real data.
check: lint
	$(BIN)/pytest -n auto -m "not slow" $(PYTEST_ARGS)

# Hundreds of runs would each compile the source again where Python may not save bytecode.
test: lint
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto $(PYTEST_ARGS)

# Without these, the tests of BART, PostgreSQL and Spark skip.
extras: .venv/test-ready
	$(BIN)/pip install --quiet -r requirements-extras.txt

bench: .venv/test-ready
	$(BIN)/python -m benchmarks $(BENCH)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "SAYN needs Python 3.11, 3.12 or 3.13, and none is on the PATH." \
		"Install Python 3.13, or name one: make PYTHON=/path/to/python3.13"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/test-ready: requirements-dev.txt .venv/run-ready
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
