# Each target installs the Python packages that it needs into .venv. Only the targets under
# "Training" install torch. ARGS is passed on, as in: make test ARGS="-k flush"

PYTHON ?= python3
VENV ?= .venv

VENV_PYTHON = $(VENV)/bin/python
# Without --prefer-binary, pip would compile the newest OpenCV where it has no wheel, as on macOS 14.
PIP_INSTALL = $(VENV_PYTHON) -m pip install --quiet --prefer-binary $(PIP_ARGS)
PARALLEL_PYTEST = $(VENV_PYTHON) -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run lan site phone test test-lowest lint browser-test accuracy art models training-test training-lint source-list

## Running

run: $(VENV)/installed
	$(VENV)/bin/cribsnap serve $(ARGS)

# Serves the page to phones on the same Wi-Fi.
lan: $(VENV)/installed
	$(VENV)/bin/cribsnap serve --lan $(ARGS)

# Builds the static site, which runs wholly in a phone's browser. It needs Node.js.
site: $(VENV)/installed
	$(VENV_PYTHON) -m webapp.phone.site build/site

phone: site
	$(VENV_PYTHON) -m http.server --bind 127.0.0.1 --directory build/site 8122

## Checking

# Runs the quick tests, which are all but tests/browser, tests/accuracy and tests/training.
test: $(VENV)/installed
	$(PARALLEL_PYTEST) $(ARGS)

# Runs the quick tests at the lowest versions that pyproject.toml allows. The long tests of the rules,
# the referee and the page's walk hardly use those packages, so they are left out.
LOWEST_VENV ?= build/lowest
test-lowest:
	$(PYTHON) -m venv $(LOWEST_VENV)
	$(LOWEST_VENV)/bin/pip install --quiet --prefer-binary --no-compile --editable ".[test]" \
		$$(sed -n 's/^    "\(.*\)>=\(.*\)",$$/\1~=\2.0/p' pyproject.toml)
	$(LOWEST_VENV)/bin/pytest --numprocesses auto --maxprocesses 4 --dist worksteal \
		--ignore tests/scorer --ignore tests/referee --ignore tests/page/test_random_walk.py $(ARGS)

# Needs Node.js, for the scripts that begin with "// @ts-check".
# The types of the training code and the speed benchmark need torch, so training-lint checks those.
lint: $(VENV)/installed-lint node_modules
	$(VENV_PYTHON) -m ruff check .
	$(VENV_PYTHON) -m ruff format --check .
	$(VENV_PYTHON) -m mypy --exclude '^(vision/training/|benchmarks/speed)'
	npx tsc
	npx tsc --project webapp/phone/site
	npx oxlint --deny-warnings $$(grep -rlx --include='*.js' '// @ts-check' webapp tests)

# Needs Node.js and the browsers that tests/browser/conftest.py lists.
browser-test: $(VENV)/installed-browser
	$(PARALLEL_PYTEST) tests/browser $(ARGS)

# Holds the reader and the scorer to other people's photos and scores. A few tests open the site,
# so it needs Node.js and Chromium too.
accuracy: ../shared $(VENV)/installed-browser
	$(PARALLEL_PYTEST) tests/accuracy $(ARGS)

../shared:
	@echo "The accuracy tests need other people's photos, card art and scores, in a folder" >&2
	@echo "../shared beside this clone. It is not there, and it is not part of the project." >&2
	@echo "No other target needs it." >&2
	@exit 1

## Training

# Builds a folder of art to train on, from Debian's and npm's packages.
art: build/art/SOURCES.json

build/art/SOURCES.json: | $(VENV)/installed
	$(VENV_PYTHON) -m vision.training.art_builder build/art

# Trains the networks on that art and fits fusion, into build/run/models. Run it again to resume.
models: art $(VENV)/installed-train
	$(VENV_PYTHON) -m vision.training build/art build/run $(ARGS)

# Builds a little of that art, and trains toy models on it.
training-test: $(VENV)/installed-train
	$(VENV_PYTHON) -m pytest tests/training $(ARGS)

training-lint: $(VENV)/installed-train $(VENV)/installed-lint
	$(VENV_PYTHON) -m mypy vision/training benchmarks/speed.py

## Upkeep

# Lists the files that the page offers as its source. Run it after `git add` or `git rm`.
source-list:
	git ls-files scorer vision webapp models pyproject.toml README.md LICENSE > webapp/source.txt

# A lock file would hold a registry's address, so package.json pins the versions itself.
node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

# These empty files record what is installed. The % stands for an extra in pyproject.toml.
$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP_INSTALL) --editable ".[test]"
	touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(PIP_INSTALL) --editable ".[$*]"
	touch $@
