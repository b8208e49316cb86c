"""This benchmark floods a real server with photos, and reports its answers and peak memory.

Run it on Linux, as `python -m benchmarks.load`.
"""

import io
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from benchmarks.server import SAMPLE, Server, enlarged, running

_SAMPLE_CARDS = ["4C", "5D", "5H", "6S", "JD"]


def _report_load(title: str, server: Server, photos: list[bytes], clients: int) -> None:
    """Post the photos from so many clients at once, and print one line on how it went."""
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        replies = list(pool.map(server.read, photos))
    outcomes = Counter(
        "right" if cards == _SAMPLE_CARDS else f"status {status}" for status, cards in replies
    )
    print(
        f"{title}: {dict(outcomes)} in {time.perf_counter() - start:.1f} s, "
        f"peak memory so far {server.peak_megabytes:.0f} MB"
    )


def _make_heaviest_files() -> list[bytes]:
    """Return the sample near the limit on pixels, in each format that has to be decoded whole."""
    files = []
    for size, image_format, options in (
        ((9600, 6600), "PNG", {"compress_level": 1}),
        ((9600, 6600), "JPEG", {"progressive": True, "subsampling": 0}),
        ((6100, 4200), "WEBP", {"method": 0}),
    ):
        buffer = io.BytesIO()
        Image.open(SAMPLE).resize(size, Image.Resampling.NEAREST).save(
            buffer, image_format, **options
        )
        files.append(buffer.getvalue())
    return files


def main() -> None:
    usual = enlarged(SAMPLE, megapixels=12)
    huge = enlarged(SAMPLE, megapixels=200)
    with running() as server:
        _report_load("16 clients, 160 photos of 12 MP", server, [usual] * 160, 16)
        _report_load(
            f"16 clients, half at 200 MP ({len(huge) / 1e6:.0f} MB)", server, [usual, huge] * 8, 16
        )
        _report_load("128 clients at once", server, [usual] * 128, 128)
        _report_load("afterwards", server, [usual], 1)
        _report_load(
            "8 clients, the heaviest files", server, [*_make_heaviest_files(), huge] * 2, 8
        )


if __name__ == "__main__":
    main()
