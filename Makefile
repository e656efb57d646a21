PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PY := $(BIN)/python
INSTALL := $(PY) -m pip install --quiet --constraint constraints.txt --editable
# The tests start many processes, which cached bytecode spares a second each.
PYTEST := env -u PYTHONDONTWRITEBYTECODE $(PY) -m pytest --numprocesses 2 --dist loadfile
QUICK := tests/reverie tests/cairn_api/briefing tests/test_docs.py

export ORT_DISABLE_TELEMETRY := 1
export HF_HUB_DISABLE_TELEMETRY := 1

.PHONY: run install dev test check lint

run: install  # serve the page and the API; ARGS="--port 8080" passes flags
	$(BIN)/cairn serve $(ARGS)

install: $(VENV)/.installed  # the product alone, without torch

dev: $(VENV)/.developing  # with every extra

test: dev
	$(PYTEST) $(ARGS)

check: lint  # in under three minutes: the library and the briefing, on SQLite
	$(PYTEST) -k "not postgres" $(QUICK) $(ARGS)

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	rm -f .alembic-scratch.db && $(BIN)/alembic upgrade head && $(BIN)/alembic check && rm .alembic-scratch.db

$(PY):
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(PY)
	@echo "Installing into $(VENV); the first time takes a minute."
	$(INSTALL) .
	touch $@

$(VENV)/.developing: pyproject.toml constraints.txt | $(PY)
	@echo "Installing into $(VENV), with torch; the first time takes a few minutes."
	$(INSTALL) ".[dev,models,postgres,experiment]"
	touch $@ $(VENV)/.installed

.PHONY: experiment experiment-results experiment-verify

experiment: dev  # naive against RAG against Reverie; ARGS="--suite haystack" passes flags
	$(PY) model/scripts/claude_hybrid_test.py $(or $(ARGS),--seeds 3 --show-answers)

experiment-results: dev  # the committed runs anew; the protocol run needs GGUF=model.gguf
	$(PY) -m model.experiment.publish $(if $(GGUF),--gguf "$(GGUF)") $(if $(LLAMA_SERVER),--llama-server "$(LLAMA_SERVER)")

experiment-verify: dev  # the committed runs, each against its own manifest; age only warns
	$(PY) model/scripts/claude_hybrid_test.py --allow-old --verify model/results/experiment/*/

.PHONY: drills

drills: dev  # kills, replicas and load, on both stores; ARGS="crowd --store sqlite" picks one
	$(PY) -m model.scripts.drills $(ARGS)

.PHONY: bench fit

DATA ?= ../shared/data
MEM0_VENV ?= .venv-mem0

bench: dev $(MEM0_VENV)/.installed  # recall beside its peers; ARGS="locomo pepys" runs only those parts
	$(PY) -m model.scripts.bench --data $(DATA) --mem0 $(MEM0_VENV)/bin/python $(ARGS)

fit: dev  # every learned number anew; ARGS="threads" fits only that
	$(PY) -m model.scripts.fit --data $(DATA) $(ARGS)

$(MEM0_VENV)/.installed: model/bench/mem0-requirements.txt
	$(PYTHON) -m venv $(MEM0_VENV)
	$(MEM0_VENV)/bin/python -m pip install --quiet --requirement $<
	$(MEM0_VENV)/bin/python -c "import en_core_web_sm" 2>/dev/null || $(MEM0_VENV)/bin/python -m spacy download en_core_web_sm
	touch $@
