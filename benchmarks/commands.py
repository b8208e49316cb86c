"""Time each command, route and tab on a small input and a large one: python -m benchmarks.commands

A command's time is that of a whole new process. Each is the least of a few tries.
"""

import io
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.games import HASTY, play_game
from scorer.cards import DECK, codes
from scorer.events import NextGame
from scorer.record import Record
from webapp import create_app
from webapp.project import SAMPLE

_REPEATS = 3
_LARGE_PHOTO = (8000, 6000)
_LARGE_MATCH_GAMES = 15
# Each is a command with a small and a large input, or a route with two bodies.
_TYPED = {
    "count": ("2C 4D 6H 8S QS", "4 5 5 6 6 J --game seven-card"),
    "peg": ("5H", "A 2 3 4 5 6 7 A"),
    "discard": ("2C 5H 6S 9D JH KC --pone", "A 4 5 6 7 9 J --pone --game seven-card"),
    "lay": ("5 9 --pile 4 6 2 K", "A 3 5 7 --score 96-101"),
    "chances": ("0-0", "115-112"),
}
_BODIES: dict[str, tuple[dict[str, object], dict[str, object]]] = {
    "count": ({"hand": "2C 4D 6H 8S QS"}, {"hand": "4 5 5 6 6 J", "game": "seven-card"}),
    "peg": ({"cards": "5H"}, {"cards": "A 2 3 4 5 6 7 A"}),
    "discard": (
        {"cards": "2C 5H 6S 9D JH KC", "dealer": False},
        {"cards": "A 4 5 6 7 9 J", "dealer": False, "game": "seven-card"},
    ),
    "lay": ({"held": "5 9", "pile": "4 6 2 K"}, {"held": "A 3 5 7", "score": "96-101"}),
    "chances": ({"score": "0-0"}, {"score": "115-112"}),
}


def _match_of(games: int) -> Record:
    """Return a match of simulated games."""
    rng = random.Random(7)
    record = play_game([HASTY, HASTY], rng.randrange(10**6))[1]
    while len(record.finished) + 1 < games:
        game = play_game([HASTY, HASTY], rng.randrange(10**6))[1]
        record = record.with_events(NextGame()).with_events(*game.events)
    return record


def _report(name: str, *calls: Callable[[], object]) -> None:
    def best_ms(call: Callable[[], object]) -> float:
        seconds = []
        for _ in range(_REPEATS):
            start = time.perf_counter()
            call()
            seconds.append(time.perf_counter() - start)
        return 1000 * min(seconds)

    print(f"{name:24}", *(f"{best_ms(call):8.0f} ms" for call in calls), flush=True)


def _run(*words: object) -> None:
    command = [sys.executable, "-m", "webapp", *map(str, words)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def _report_tabs() -> None:
    """Time the tabs on new cards at each try, since they remember what they have worked out."""
    client, rng = create_app().test_client(), random.Random(7)

    def visit(address: str, size: int) -> None:
        cards = codes(rng.sample(DECK, size))
        assert client.get(address.format(cards="-".join(cards), last=cards[-1])).status_code == 200

    def practise(tap: str) -> None:
        form = {"do": tap, "stored": json.dumps({"practice": ""})}
        assert "pick:0" in client.post("/practice", data=form, headers={"X-Fragment": "1"}).text

    count, discard = "/?cards={cards}&starter={last}", "/discard?cards={cards}&dealer=0"
    _report("Count tab", partial(visit, count, 5), partial(visit, f"{count}&game=seven-card", 6))
    _report("Discard tab", partial(visit, discard, 6), partial(visit, f"{discard}&score=95-108", 6))
    _report("Practice tab", partial(practise, "deal-one-hand"), partial(practise, "deal:"))


def main() -> None:
    _report_tabs()
    client = create_app().test_client()

    def post(route: str, body: bytes, is_photo: bool = False) -> None:
        data = {"photo": (io.BytesIO(body), "photo.jpg")} if is_photo else body
        assert client.post(f"/api/{route}", data=data).status_code == 200

    for name, lines in _TYPED.items():
        _report(name, *(partial(_run, name, *line.split()) for line in lines))
        bodies = [json.dumps(body).encode() for body in _BODIES[name]]
        _report(f"/api/{name}", *(partial(post, name, body) for body in bodies))
    with tempfile.TemporaryDirectory() as folder:
        photos = [SAMPLE, Path(folder, "large.jpg")]
        Image.open(SAMPLE).resize(_LARGE_PHOTO).save(photos[1], quality=92)
        games = [Path(folder, "game.json"), Path(folder, "match.json")]
        for path, count in zip(games, (1, _LARGE_MATCH_GAMES), strict=True):
            path.write_text(_match_of(count).to_text(), encoding="utf-8")
        for name, paths in {
            "count": photos,
            "read": photos,
            "game": games,
            "review": games,
        }.items():
            _report(f"{name} FILE", *(partial(_run, name, path) for path in paths))
            posts = [partial(post, name, path.read_bytes(), paths is photos) for path in paths]
            _report(f"/api/{name} FILE", *posts)


if __name__ == "__main__":
    main()
