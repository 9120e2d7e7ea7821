PYTHON ?= python3
BIN = .venv/bin

# The tests start hundreds of processes, which would each compile the package.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint check-install docs

demo: .venv/has-timbrary
	$(BIN)/timbrary demo

test: .venv/has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

check-install: .venv/has-test
	$(BIN)/python tests/check_install.py

lint: .venv/has-lint .venv/has-biome
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/mypy --platform darwin
	$(BIN)/lint-imports
	.venv/node_modules/.bin/biome ci --error-on-warnings

docs: .venv/has-timbrary
	$(BIN)/python docs/make_reference.py > docs/descriptors.md
	$(BIN)/python docs/draw_ncc.py docs/ncc.png

.venv/has-timbrary: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-biome: .venv/has-timbrary
	npm install --silent --prefix .venv --no-save --no-audit @biomejs/biome@2.6.12
	touch $@

.venv/has-test .venv/has-lint: .venv/has-%: .venv/has-timbrary
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
