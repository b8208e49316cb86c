"""Reading a 12 MP photo, side by side with stock YOLO11n: python -m benchmarks.speed [PHOTO...]

Each photo is timed at about 2 MB, and at the 4 MB that a phone writes, which is slower to decode.
Needs the train extra. The peer has 52 classes and untrained weights, which take as long as any.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.server import CRIBSNAP, SAMPLE, as_from_a_phone, enlarged, running
from vision.training.offline import confine_ultralytics

_WARM_ROUNDS, _COLD_ROUNDS = 15, 3
_PEER_FROM_COLD = """
import sys, torch, ultralytics
torch.set_num_threads(2)
ultralytics.YOLO(sys.argv[1]).predict(sys.argv[2], imgsz=640, device="cpu", verbose=False)
"""


def _compare(
    title: str, ours: Callable[[], object], peer: Callable[[], object], rounds: int
) -> None:
    """In turn, so that both meet the same load on the machine. The first round only warms up."""
    seconds: tuple[list[float], list[float]] = [], []
    for _ in range(rounds + 1):
        for times, task in zip(seconds, (ours, peer), strict=True):
            began = time.perf_counter()
            task()
            times.append(time.perf_counter() - began)
            time.sleep(0.05)  # torch's threads spin for a while after their work
    own, other = (1000 * median(times[1:]) for times in seconds)
    print(f"{title}: cribsnap {own:.0f} ms, peer {other:.0f} ms, ratio {own / other:.2f}")


def _save_peer(weights: Path) -> Callable[[Path], object]:
    import torch
    from ultralytics import YOLO  # type: ignore[attr-defined]
    from ultralytics.nn.tasks import DetectionModel

    model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
    torch.save({"model": model, "train_args": {}}, weights)
    peer = YOLO(weights)

    def predict(photo: Path) -> object:
        torch.set_num_threads(2)
        return peer.predict(photo, imgsz=640, device="cpu", verbose=False)

    return predict


def main() -> None:
    with tempfile.TemporaryDirectory() as name, running() as server:
        weights, photo = Path(name, "peer.pt"), Path(name, "photo.jpg")
        confine_ultralytics(Path(name))
        predict = _save_peer(weights)
        for source in [Path(word) for word in sys.argv[1:]] or [SAMPLE]:
            for jpeg in (enlarged(source, 12), as_from_a_phone(source)):
                photo.write_bytes(jpeg)
                cards = len(server.read(jpeg)[1])
                title = f"{source.name}, {len(jpeg) / 1e6:.1f} MB, {cards} cards"
                _compare(title, partial(server.read, jpeg), partial(predict, photo), _WARM_ROUNDS)
        run = partial(subprocess.run, check=True, capture_output=True)
        ours = partial(run, [*CRIBSNAP, "read", str(photo)])
        peer = partial(run, [sys.executable, "-c", _PEER_FROM_COLD, str(weights), str(photo)])
        _compare("from a cold start", ours, peer, _COLD_ROUNDS)


if __name__ == "__main__":
    main()
