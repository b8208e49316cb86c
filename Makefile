# `make run` and `make test` set everything up in .venv. Neither installs torch.

PYTHON ?= python3
VENV ?= .venv

.PHONY: run lan test

run: $(VENV)/installed
	$(VENV)/bin/cribsnap serve $(ARGS)

lan: $(VENV)/installed
	$(VENV)/bin/cribsnap serve --lan $(ARGS)

test: $(VENV)/installed
	$(VENV)/bin/python -m pytest $(ARGS)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --editable ".[test]"
	touch $@
