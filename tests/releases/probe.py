"""This script asks the cribsnap in the current folder a fixed set of questions.

It uses the public surface alone, so it runs in a checkout of any release. To record a release,
add questions about whatever is new in it, and run this from the top of its checkout:

    python PATH/TO/probe.py > PATH/TO/tests/releases/VERSION.json

Never change a question, since the older records hold their answers under its text. Ask only what
the docs show.
"""

import inspect
import io
import json
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import cv2
import numpy as np

SAVED_GAME = {
    "format": "cribsnap-game",
    "version": 2,
    "players": ["North", "South"],
    "first_dealer": 0,
    "rules": {"target": 61, "match_games": 3},
    "events": [
        {"type": "cut", "card": "JS"},
        {"type": "lay", "card": "7"},
        {"type": "lay", "card": "8", "claimed": 0},
        {"type": "score", "player": 1, "reason": "direct", "points": 60},
        {"type": "next_game"},
        {"type": "cut", "card": "5D"},
        {"type": "skip"},
        {"type": "show", "cards": ["4C", "5H", "6S", "JD"], "claimed": 14},
    ],
}
REVIEWED_GAME = SAVED_GAME | {"events": [{"type": "lay", "card": card} for card in "5A4A9AK3"]}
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
    # Since 0.2.0:
    "count 4 5 6 J 5",
    "count 4 5 6 J 5 --suits nobs",
    "count 5H 5D 5S JC 5C --claim 30 --without-penalty",
    "count 5H 5S JD 5D --game five-card",
    "count 4C 4D 5H 5S 6C 6D --game seven-card",
    "peg 5 5 5",
    "discard 2C 5H 6S 9D JH --dealer --game five-card",
    "discard 4D 5D 6S JH KD KH --pone --skilled",
    "game SAVED_GAME",
    # Since cb9e865:
    "chances 0-0",
    "lay 5H KD 9C --pile 4S 6D",
    "review REVIEWED_GAME",
    "watch FILM --cards",
    "watch FILM",
    # Since 0.3.0:
    "lay 3 4 7 K --pile K --score 119*-118",
    "count 9S 10D JD 6C cut = 6D",
]
ROUTES = [
    ("/api/count", {"hand": ["5H", "5D", "5S", "JC"], "starter": "5C", "claim": 30}),
    ("/api/count", {"hand": "2h 4h 6h 8h qs"}),
    ("/api/count", {"hand": "2h 4h 6h 8h qs", "crib": "perhaps"}),
    ("/api/peg", {"cards": ["7H", "7S", "7D"], "claim": 2, "muggins": False}),
    ("/api/discard", {"cards": "2C 5H 6S 9D JH", "dealer": True}),
    ("/api/read", {}),
    # Since 0.2.0:
    ("/api/count", {"hand": [4, 5, 6, "J"], "starter": 5, "suits": "nobs"}),
    ("/api/count", {"hand": "5H 5D 5S JC 5C", "claim": 30, "penalty": False, "cirb": True}),
    ("/api/count", {"hand": "5C 9D 9H 9S TC JD", "game": "seven-card", "claim": 19}),
    ("/api/peg", {"cards": "K 9 6", "last": True, "game": "five-card"}),
    ("/api/discard", {"cards": "2C 5H 6S 9D JH KC", "dealer": True, "skilled": True}),
    ("/api/game", SAVED_GAME),
    ("/api/game", SAVED_GAME | {"events": [{"type": "next_game"}]}),
]
PAGES = ["/", "/discard", "/healthz", "/licence", "/source"]
PAGES += ["/game", "/practice"]  # Since 0.2.0.

# These hold sentences for people, which may be reworded. Only their presence is recorded.
PROSE_FIELDS = ("log", "warnings", "assumption")
# These commands give estimates, which may be bettered. Only their fields and types are recorded.
ESTIMATES = ("chances", "lay", "review", "watch")
# These are the members of the public classes that the docs show.
MEMBERS = ("total", "opponent_points", "discard", "read", "cards", "card", "starter")


def _describe_parameters(function):
    """Map each parameter's name to its position, or to None if it is keyword-only."""
    parameters = inspect.signature(function).parameters.values()
    return {
        parameter.name: None if parameter.kind == parameter.KEYWORD_ONLY else position
        for position, parameter in enumerate(parameters)
    }


def _describe(member):
    """Describe a function by its parameters, and a class by the members that the docs show."""
    if inspect.isfunction(member):
        return _describe_parameters(member)
    if not inspect.isclass(member):
        return {}
    names = [*vars(member), *getattr(member, "__dataclass_fields__", ())]
    public = [name for name in names if name in MEMBERS]
    return {name: _describe(getattr(member, name, None)) for name in public}


def _mask_prose(reply):
    """Return a reply with the type of each field of prose in place of its words."""
    if reply is None:
        return None
    return {
        name: type(value).__name__ if name in PROSE_FIELDS else value
        for name, value in reply.items()
    }


def _shape_of(value):
    """Return JSON with a type in place of each value, and each list cut to its first item."""
    if isinstance(value, dict):
        return {name: _shape_of(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_shape_of(each) for each in value[:1]]
    return "number" if type(value) in (int, float) else type(value).__name__


def _write_film(path):
    """Film a bare table, and then one card that lies on it."""
    from tests import drawn

    film = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"mp4v"), 10, (960, 720))
    for cards in ("", "5H"):
        picture = cv2.imdecode(np.frombuffer(drawn.photo(cards), np.uint8), cv2.IMREAD_COLOR)
        for _ in range(25):
            film.write(cv2.resize(picture, (960, 720)))
    film.release()


def _run_command(line):
    """Return a command's exit status and JSON. An error's words are not recorded."""
    from webapp.cli import main

    with tempfile.TemporaryDirectory() as folder:
        files = {"FILM": f"{folder}/film.mp4"}
        for name, game in {"SAVED_GAME": SAVED_GAME, "REVIEWED_GAME": REVIEWED_GAME}.items():
            files[name] = f"{folder}/{name}.json"
            Path(files[name]).write_text(json.dumps(game), encoding="utf-8")
        if "FILM" in line:
            _write_film(files["FILM"])
        words = [files.get(word, word) for word in line.split()]
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
            status = main([*words, "--json"])
    reply = json.loads(output.getvalue()) if status == 0 else None
    return {
        "status": status,
        "reply": _shape_of(reply) if words[0] in ESTIMATES else _mask_prose(reply),
    }


def _post(client, path, body):
    """Return a route's status and JSON. An error's words are not recorded."""
    response = client.post(path, json=body)
    reply = None if "error" in response.json else response.json
    return {"status": response.status_code, "reply": _mask_prose(reply)}


def collect_answers():
    """Return each answer under the text of its question."""
    # These come from the current folder, which is on the path only once this script has started.
    import scorer
    import vision
    import webapp

    answers = {f"cribsnap {line}": _run_command(line) for line in COMMANDS}
    for package in (scorer, vision, webapp):
        surface = {name: _describe(getattr(package, name)) for name in package.__all__}
        answers[package.__name__] = surface
    client = webapp.create_app().test_client()
    for path, body in ROUTES:
        answers[f"POST {path} {json.dumps(body)}"] = _post(client, path, body)
    for path in PAGES:
        with client.get(path) as response:
            answers[f"GET {path}"] = response.status_code
    return answers


if __name__ == "__main__":
    sys.path.insert(0, "")
    entries = collect_answers().items()
    lines = [f"{json.dumps(question)}: {json.dumps(answer)}" for question, answer in entries]
    print("{\n" + ",\n".join(lines) + "\n}")
