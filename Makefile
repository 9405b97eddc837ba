PYTHON ?= python3
BIN := .venv/bin

.PHONY: verify test

verify: .venv/runs
	$(BIN)/verify239 run all

test: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest

.venv/runs: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[report]'
	touch $@

.venv/tests: .venv/runs
	$(BIN)/pip install --quiet --editable '.[notebook,report,test]'
	touch $@
