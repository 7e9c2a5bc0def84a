PYTHON ?= $(shell .ci/choose-python)
BIN := .venv/bin

# The tests start Python hundreds of times, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run run-lan test lint lint-python lint-javascript bytecode pytest soak bench format lock
.PHONY: tables tools node-packages

## Serve on this machine. Flags go in ARGS: make run ARGS="--port 9000"
run: .venv/runtime
	$(BIN)/dicehall serve $(ARGS)

## Serve the local network.
run-lan: .venv/runtime
	$(BIN)/dicehall serve --host 0.0.0.0 $(ARGS)

test:
	@$(MAKE) --no-print-directory --jobs=4 tools lint-python lint-javascript bytecode
	@$(MAKE) --no-print-directory pytest

lint:
	@$(MAKE) --no-print-directory --jobs=2 lint-python lint-javascript

lint-javascript: node-packages
	@.ci/lint-javascript

lint-python: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## Compile the tests and their imports once, and not in every worker. `pytest` reports any fault.
bytecode: .venv/development
	@$(BIN)/pytest --collect-only >/dev/null 2>&1 || true

pytest: .venv/development tools node-packages
	PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/pytest -n 3 --maxschedchunk 2 $(ARGS)

soak: .venv/development node-packages
	@SOAK=1 .ci/install-tools
	$(BIN)/pip install --quiet --disable-pip-version-check openapi-generator-cli==7.26.0
	PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/python -m tests.faults.soak $(ARGS)
	PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/python -m tests.bad_inputs
	ROUND_ROBIN_FIELD=64 $(BIN)/pytest -q tests/tournaments/test_whole_events.py
	PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/pytest -q -m soak

bench: .venv/development tools node-packages
	$(BIN)/python -m benchmarks $(ARGS)

format: .venv/development
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

## Remake the shipped tables and the strategy pages.
tables: .venv/development
	for folder in $$(find server/dicehall/games -type d -name tables); do \
		rm -f $$folder/*.npy; \
		$(BIN)/dicehall solve $$(echo $$folder | cut -d/ -f4) --shipped --out $$folder || exit; \
	done
	$(BIN)/python -m tests.support.strategy_page

## Pin the dependencies again after a change to pyproject.toml. ARGS=--upgrade moves them on.
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: .venv/development
	$(BIN)/pip install --quiet uv
	$(LOCK) pyproject.toml --extra dev -o requirements-dev.txt $(ARGS)
	$(LOCK) pyproject.toml -c requirements-dev.txt -o requirements.txt

tools:
	@.ci/install-tools

node-packages: $(if $(shell command -v npm),,tools)
	@.ci/install-node-packages

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dicehall needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@touch $@

.venv/development: pyproject.toml requirements-dev.txt | $(BIN)/pip
	.ci/install-python-packages
	@touch $@ .venv/runtime
