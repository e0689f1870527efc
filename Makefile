PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint format generate clean

run: .venv/service  ## Start the service. Pass flags in ARGS.
	$(BIN)/varaq serve $(ARGS)

test: .venv/dev  ## Run the tests. Pass pytest's flags in ARGS.
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/dev  ## Check style, types, layers, the protos and the generated code.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/generate.py --check
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code proto

format: .venv/dev  ## Rewrite the code in the house style.
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format

generate: .venv/dev  ## Rebuild the stubs from proto/.
	$(BIN)/python scripts/generate.py

clean:
	rm -rf .venv build dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Varaq needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/service: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev,otel]'
	@touch $@ .venv/service
