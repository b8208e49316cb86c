"""Check that an installed cribsnap serves its page, and that it brought nothing stray with it.

.ci/run copies this script out of the checkout, so that it can import only what was installed.
"""

from importlib.metadata import files
from importlib.util import find_spec

from webapp import create_app

client = create_app().test_client()
for path in ("/", "/page/main.js", "/licence", "/source", "/healthz"):
    assert client.get(path).status_code == 200, path
assert "Fifteen two" in client.post("/", data={"do": "sample"}).text

top_level_names = {file.parts[0] for file in files("cribsnap")}
assert not top_level_names & {"models", "tests", "benchmarks"}, top_level_names
assert find_spec("torch") is None
assert find_spec("vision.training") is None
assert sum(file.name == "py.typed" for file in files("cribsnap")) == 3
