"""This benchmark times the reading of a photo, with a stock YOLO11n as the baseline.

    python -m benchmarks.speed [PHOTO...]

Each photo is timed as pixels that are already decoded, 2,000 on the long side, and as an upload of
the 4 MB that a phone writes.
The baseline has 52 classes and untrained weights, which take as long to run as trained ones. It
needs the `train` extra.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image, ImageOps

from benchmarks.server import CRIBSNAP, SAMPLE, as_from_a_phone, running
from scorer.cards import DECK
from vision import CardReader
from vision.image.affine import Array
from vision.training.offline import confine_ultralytics

_DECODED_SIDE = 2000
_WARM_ROUNDS = 7
_COLD_ROUNDS = 3
_PAUSE_SECONDS = 0.05  # Torch's threads spin for a while after their work.
_YOLO_THREADS = 2  # This is as many as cribsnap uses.
_YOLO_INPUT_PIXELS = 640
_YOLO_COLD_START_SCRIPT = f"""
import sys, torch, ultralytics
torch.set_num_threads({_YOLO_THREADS})
model = ultralytics.YOLO(sys.argv[1])
model.predict(sys.argv[2], imgsz={_YOLO_INPUT_PIXELS}, device="cpu", verbose=False)
"""

Task = Callable[[], object]


def _time_in_milliseconds(task: Task) -> float:
    start = time.perf_counter()
    task()
    seconds = time.perf_counter() - start
    time.sleep(_PAUSE_SECONDS)
    return 1000 * seconds


def _compare(title: str, cribsnap: Task, yolo: Task, rounds: int) -> float:
    """Print each task's median time, and return the ratio. They take turns, to meet one load."""
    cribsnap_times, yolo_times = [], []
    for _ in range(1 + rounds):
        cribsnap_times.append(_time_in_milliseconds(cribsnap))
        yolo_times.append(_time_in_milliseconds(yolo))
    # The first round only warms up.
    cribsnap_median, yolo_median = median(cribsnap_times[1:]), median(yolo_times[1:])
    print(
        f"{title}: cribsnap {cribsnap_median:.0f} ms, peer {yolo_median:.0f} ms, "
        f"ratio {cribsnap_median / yolo_median:.2f}"
    )
    return cribsnap_median / yolo_median


def _build_yolo(weights: Path) -> Callable[[Path | Array], object]:
    """Save an untrained YOLO11n to `weights`, and return a function that runs it on a photo."""
    # Ultralytics must not be imported before `confine_ultralytics` has run.
    import torch
    from ultralytics import YOLO  # type: ignore[attr-defined]
    from ultralytics.nn.tasks import DetectionModel

    model = DetectionModel("yolo11n.yaml", nc=len(DECK), verbose=False)
    torch.save({"model": model, "train_args": {}}, weights)
    yolo = YOLO(weights)

    def predict(photo: Path | Array) -> object:
        torch.set_num_threads(_YOLO_THREADS)
        return yolo.predict(photo, imgsz=_YOLO_INPUT_PIXELS, device="cpu", verbose=False)

    return predict


def _compare_cold_starts(weights: Path, photo: Path) -> None:
    """Time each reader in a new process, so that imports and loading the models count."""
    run = partial(subprocess.run, check=True, capture_output=True)
    cribsnap = partial(run, [*CRIBSNAP, "read", str(photo)])
    yolo = partial(run, [sys.executable, "-c", _YOLO_COLD_START_SCRIPT, str(weights), str(photo)])
    _compare("from a cold start", cribsnap, yolo, _COLD_ROUNDS)


def main() -> None:
    """Time the photos named on the command line, or else the sample."""
    sources = [Path(argument) for argument in sys.argv[1:]] or [SAMPLE]
    with tempfile.TemporaryDirectory() as folder, running() as server:
        weights, photo = Path(folder, "yolo.pt"), Path(folder, "photo.jpg")
        confine_ultralytics(Path(folder))
        predict = _build_yolo(weights)
        reader, decoded_ratios, upload_ratios = CardReader(), [], []
        for source in sources:
            picture = Image.open(source).convert("RGB")
            pixels = np.asarray(ImageOps.contain(picture, (_DECODED_SIDE, _DECODED_SIDE)))
            tasks = partial(reader.read, pixels), partial(predict, pixels)
            decoded_ratios.append(_compare(f"{source.name}, decoded", *tasks, _WARM_ROUNDS))
            photo.write_bytes(jpeg := as_from_a_phone(source))
            uploads = partial(server.read, jpeg), partial(predict, photo)
            upload_ratios.append(_compare(f"{source.name}, uploaded", *uploads, _WARM_ROUNDS))
        decoded, uploaded = median(decoded_ratios), median(upload_ratios)
        print(f"Median ratios: decoded {decoded:.2f}, uploaded {uploaded:.2f}")
        _compare_cold_starts(weights, photo)


if __name__ == "__main__":
    main()
