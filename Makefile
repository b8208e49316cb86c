# `make run` and `make test` set everything up in .venv. Neither installs torch.

PYTHON ?= python3
VENV ?= .venv

.PHONY: run lan test browser-test source-list

run: $(VENV)/installed
	$(VENV)/bin/cribsnap serve $(ARGS)

lan: $(VENV)/installed
	$(VENV)/bin/cribsnap serve --lan $(ARGS)

test: $(VENV)/installed
	$(VENV)/bin/python -m pytest --ignore tests/browser $(ARGS)

browser-test: $(VENV)/installed
	$(VENV)/bin/python -m pytest tests/browser $(ARGS)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --editable ".[test]"
	touch $@

# The files that /source offers. Run it after `git add` or `git rm`.
source-list:
	git ls-files scorer vision webapp models pyproject.toml README.md LICENSE > webapp/server/source.txt
