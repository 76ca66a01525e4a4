# `make run` serves the site and `make test` checks it. Each sets up whatever is missing.

# Asking each candidate its version also passes over a pyenv shim that is not active.
PYTHON ?= $(shell for python in python3 python3.11 python3.12 python3.13 python3.14; do \
	$$python -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' \
	2>/dev/null && break; done)
SETUP = "$(or $(PYTHON),$(error Python 3.11 or later is needed: install it, then try again))"
BIN = .venv/bin
PYTEST = $(BIN)/pytest -p tests.no_skips --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run check test test-postgres test-https bench pictures lint format tools

# For example: make run ARGS="--lan --port 8080"
run:
	@$(SETUP) .ci/system_packages.py run
	@$(SETUP) .ci/sync.py --frozen --no-dev --inexact
	@exec $(BIN)/eda serve $(ARGS)

check: lint
	$(PYTEST) -m "not slow" $(ARGS)

test: lint
	@$(SETUP) .ci/system_packages.py test
	$(PYTEST) $(ARGS)

test-postgres: tools
	@$(SETUP) .ci/system_packages.py postgres
	$(BIN)/python -m tests.postgres $(PYTEST) -p tests.database_only $(ARGS)

# It is apart from `make test` because Debian's Caddy, once installed, serves a page on port 80.
test-https: tools
	@$(SETUP) .ci/system_packages.py https
	$(BIN)/pytest tests/https $(ARGS)

# One at a time, so that they do not slow each other. For example: make bench ARGS="-k chromium"
bench: tools
	@$(SETUP) .ci/system_packages.py test
	$(BIN)/pytest tests/benchmarks $(ARGS)

pictures: tools
	@$(SETUP) .ci/system_packages.py test
	$(BIN)/python -m tests.pictures

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: tools
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet --warn

tools:
	@$(SETUP) .ci/sync.py --locked --all-extras
