"""Run outside the checkout: the installed package serves its page and brings nothing stray."""

from importlib.metadata import files
from importlib.util import find_spec

from webapp import create_app

client = create_app().test_client()
for path in ("/", "/page/main.js", "/licence", "/source", "/healthz"):
    assert client.get(path).status_code == 200, path
assert "Fifteen two" in client.post("/", data={"do": "sample"}).text

top_level = {file.parts[0] for file in files("cribsnap")}
assert not top_level & {"models", "tests", "benchmarks"}, top_level
assert find_spec("torch") is None
