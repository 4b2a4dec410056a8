PYTHON ?= python3
BIN := .venv/bin
TEMPLATES = $(shell find templates -name "*.html")

.PHONY: run test test-postgres lint bench stress docs lock

run: .venv/run.stamp
	$(BIN)/replication-wizard serve $(ARGS)

test: .venv/dev.stamp
	$(BIN)/python -m tools.browser
	$(BIN)/pytest $(ARGS)

test-postgres: .venv/dev.stamp
	$(BIN)/python -m tools.postgres $(BIN)/pytest -m database $(ARGS)

lint: export WIZARD_DATA_DIR = .venv/lint-data
lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djade --check --target-version 5.2 $(TEMPLATES)
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/dev.stamp
	$(BIN)/python -m tools.browser
	$(BIN)/python -m compileall -q config wizard
	$(BIN)/python -m tools.bench $(ARGS)

stress: .venv/dev.stamp .venv/stress.stamp
	$(BIN)/python -m tools.stress $(ARGS)

docs: .venv/dev.stamp
	$(BIN)/python -m tools.reference

# Needs uv. Unlike uv.lock, these files name no registry.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements/run.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --extra dev -c requirements/run.txt pyproject.toml -o requirements/dev.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --extra stress -c requirements/dev.txt pyproject.toml -o requirements/stress.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r $<
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
