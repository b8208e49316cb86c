"""Asks the cribsnap in the current folder a fixed set of questions, through its public surface.

python PATH/TO/probe.py > tests/releases/VERSION.json
"""

import inspect
import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout

COMMANDS = [
    "count 5H 5D 5S JC 5C --claim 28",
    "count 2H 4H 6H 8H --starter QS --claim 19 --no-muggins",
    "count 2H 4H 6H 8H QS --crib --claim 19 --really-19",
    "count QH KH AH 2S JH --hand",
    "count 3C 3D 4H 4S 5C",
    "count 5H 5H 5S JC 5C",
    "peg 4C 6D 5H --last --claim 3",
    "peg KH QH JH 2C",
    "discard 4D 5D 6S JH KD KH --dealer",
    "discard 2C 5H 6S 9D JH --pone",
]
ROUTES = [
    ("/api/count", {"hand": ["5H", "5D", "5S", "JC"], "starter": "5C", "claim": 30}),
    ("/api/count", {"hand": "2h 4h 6h 8h qs"}),
    ("/api/count", {"hand": "2h 4h 6h 8h qs", "crib": "perhaps"}),
    ("/api/peg", {"cards": ["7H", "7S", "7D"], "claim": 2, "muggins": False}),
    ("/api/discard", {"cards": "2C 5H 6S 9D JH", "dealer": True}),
    ("/api/read", {}),
]
PAGES = ["/", "/pegging", "/board", "/discard", "/healthz", "/licence", "/source"]


def _arguments(function):
    """Each by name, with its position if it has one."""
    parameters = enumerate(inspect.signature(function).parameters.values())
    return {p.name: None if p.kind == p.KEYWORD_ONLY else n for n, p in parameters}


def _shape(thing):
    if not inspect.isclass(thing):
        return _arguments(thing) if inspect.isfunction(thing) else {}
    names = [*vars(thing), *getattr(thing, "__dataclass_fields__", ())]
    public = [name for name in names if name == "__init__" or not name.startswith("_")]
    return {name: _shape(getattr(thing, name, None)) for name in public}


def _command(words):
    from webapp.cli import main

    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        status = main([*words.split(), "--json"])
    return {"status": status, "reply": None if status else json.loads(out.getvalue())}


def answers():
    import scorer
    import vision
    import webapp

    client = webapp.create_app().test_client()
    found = {f"cribsnap {words}": _command(words) for words in COMMANDS}
    for package in (scorer, vision, webapp):
        found[package.__name__] = {name: _shape(getattr(package, name)) for name in package.__all__}
    for path, body in ROUTES:
        reply = client.post(path, json=body)
        answer = {
            "status": reply.status_code,
            "reply": None if "error" in reply.json else reply.json,
        }
        found[f"POST {path} {json.dumps(body)}"] = answer
    for path in PAGES:
        with client.get(path) as reply:
            found[f"GET {path}"] = reply.status_code
    return found


if __name__ == "__main__":
    sys.path.insert(0, "")
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in answers().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
