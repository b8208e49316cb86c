import doctest
import re
import shlex

import pytest

from tests.support import ROOT
from webapp.cli import main

PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "docs/reference.md"), False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_readme_shows_what_its_command_prints(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command, printed = re.search(r"\$ cribsnap (.*?)\n(.*?)```", readme, re.DOTALL).groups()
    assert (main(shlex.split(command)), capsys.readouterr().out) == (0, printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
