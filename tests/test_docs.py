"""These tests check that the examples and links in the README and the docs are true."""

import doctest
import inspect
import pkgutil
import re
import shlex

import pytest

import scorer
import vision
import webapp
from tests.support import ROOT
from webapp.cli import main

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]
CONSOLE_EXAMPLE = re.compile(r"\$ cribsnap (?P<arguments>.*?)\n(?P<output>.*?)```", re.DOTALL)
# A target with a colon in it is a web address, which is not checked.
LINK_TO_FILE = re.compile(r"\]\(([^)#:]+)[)#]")
MAKE_COMMAND = re.compile(r"(?:`|^    |^)make ([a-z-]+)(?=`|$|  | [A-Z]+=)", re.MULTILINE)

for_each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def test_the_python_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile("docs/reference.md", module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_the_readme_shows_what_its_command_prints(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    example = CONSOLE_EXAMPLE.search((ROOT / "README.md").read_text(encoding="utf-8"))
    assert main(shlex.split(example["arguments"])) == 0
    assert capsys.readouterr().out == example["output"]


@for_each_page
def test_links_lead_to_files(page):
    targets = LINK_TO_FILE.findall(page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@for_each_page
def test_make_commands_are_in_the_makefile(page):
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    targets = MAKE_COMMAND.findall(page.read_text(encoding="utf-8"))
    assert [target for target in targets if f"\n{target}:" not in makefile] == []


@pytest.mark.parametrize(
    "name",
    [f"{each.__name__}.{name}" for each in (scorer, vision, webapp) for name in each.__all__],
)
def test_each_public_name_has_an_example_that_runs(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    member = pkgutil.resolve_name(name)
    names = dict(vars(inspect.getmodule(member)))
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(member), names, name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert result.attempted > 0
    assert result.failed == 0
