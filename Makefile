# `make run` and `make test` set everything up in .venv. Neither installs torch.

PYTHON ?= python3
VENV ?= .venv

.PHONY: run lan site phone test browser-test source-list

run: $(VENV)/installed
	$(VENV)/bin/cribsnap serve $(ARGS)

lan: $(VENV)/installed
	$(VENV)/bin/cribsnap serve --lan $(ARGS)

# These two need Node.js.
site: $(VENV)/installed
	$(VENV)/bin/python -m webapp.phone.site build/site

phone: site
	$(VENV)/bin/python -m http.server --bind 127.0.0.1 --directory build/site 8122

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
	git ls-files scorer vision webapp models pyproject.toml README.md LICENSE > webapp/source.txt
