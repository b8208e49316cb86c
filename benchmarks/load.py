"""The server under load, and its memory: python -m benchmarks.load (Linux)"""

import io
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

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


def _heaviest() -> list[bytes]:
    """Near the limit on pixels, in the formats that have to be decoded whole."""
    files = []
    for size, kind, options in (
        ((9600, 6600), "PNG", {"compress_level": 1}),
        ((9600, 6600), "JPEG", {"progressive": True, "subsampling": 0}),
        ((6100, 4200), "WEBP", {"method": 0}),
    ):
        buffer = io.BytesIO()
        Image.open(SAMPLE).resize(size, Image.Resampling.NEAREST).save(buffer, kind, **options)
        files.append(buffer.getvalue())
    return files


def main() -> None:
    usual, huge = enlarged(SAMPLE, 12), enlarged(SAMPLE, 200)
    with running() as server:
        _load("16 clients, 160 photos of 12 MP", server, [usual] * 160, 16)
        _load(
            f"16 clients, half at 200 MP ({len(huge) / 1e6:.0f} MB)", server, [usual, huge] * 8, 16
        )
        _load("128 clients at once", server, [usual] * 128, 128)
        _load("afterwards", server, [usual], 1)
        _load("8 clients, the heaviest files", server, [*_heaviest(), huge] * 2, 8)


if __name__ == "__main__":
    main()
