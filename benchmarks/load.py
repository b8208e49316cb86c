"""The server under load, and its memory: python -m benchmarks.load (Linux)"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from benchmarks.server import SAMPLE, Server, enlarged, running

_RIGHT = ["4C", "5D", "5H", "6S", "JD"]


def _load(title: str, server: Server, photos: list[bytes], clients: int) -> None:
    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        replies = list(pool.map(server.read, photos))
    outcomes = Counter(
        "right" if cards == _RIGHT else f"status {status}" for status, cards in replies
    )
    print(
        f"{title}: {dict(outcomes)} in {time.perf_counter() - began:.1f} s, "
        f"peak memory so far {server.peak_megabytes:.0f} MB"
    )


def main() -> None:
    usual, huge = enlarged(SAMPLE, 12), enlarged(SAMPLE, 200)
    with running() as server:
        _load("16 clients, 160 photos of 12 MP", server, [usual] * 160, 16)
        _load(
            f"16 clients, half at 200 MP ({len(huge) / 1e6:.0f} MB)", server, [usual, huge] * 8, 16
        )
        _load("128 clients at once", server, [usual] * 128, 128)
        _load("afterwards", server, [usual], 1)


if __name__ == "__main__":
    main()
