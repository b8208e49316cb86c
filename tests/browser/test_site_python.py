"""These tests run the site's own Python under Node, with its trimmed libraries.

Most compare its image operations, whose loops are JavaScript, with OpenCV's.
"""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import SAMPLE
from vision.image import opencv_pixels

# Both sides are odd, which is the harder case for halving.
RGBA = np.array(Image.open(SAMPLE).convert("RGBA").crop((200, 150, 901, 653)))
TABLE = np.random.default_rng(0).random((256, 3), np.float32)

# Both hosts run this, each with its own `pixels` and its own kind of `image`.
OPERATIONS = """
transform = np.array([[0.9, -0.4, 300.3], [0.4, 0.9, 100.7]])
part = image[9:, 7:-5]
padded_planes = np.zeros((3, 512, 704), np.float32)
pixels.apply_lut(part, table, padded_planes[:, : part.shape[0], : part.shape[1]])
results = {
    "halved": pixels.halve(image),
    "shrunk": pixels.resize(part, (384, 276)),
    "enlarged": pixels.resize(part, (1000, 717)),
    "one pixel": pixels.resize(part, (1, 1)),
    "turned over": pixels.resize(image[::-1, ::-2], (200, 300)),
    "crops": pixels.warp_affine_batch(image, [transform, transform * 0.5], (48, 64), 60),
    "past the edge": pixels.warp_affine_batch(image, [transform], (700, 600), 60),
    "looked up": padded_planes,
    "gradients": np.array(pixels.sobel(image)),
}
"""
ON_THE_SITE = f"""
import importlib, pathlib
import numpy as np
from vision.image import pixels

image, table = np.load("image.npy"), np.load("table.npy")
{OPERATIONS}
results["unimportable"] = []
for file in pathlib.Path("/packages").rglob("*.pyc"):
    name = ".".join(file.with_suffix("").parts[2:]).removesuffix(".__init__")
    if not name.startswith(("scorer", "vision", "webapp")):
        continue
    try:
        importlib.import_module(name)
    except ImportError as error:
        results["unimportable"].append(f"{{name}}: {{error.name}}")
np.savez("results.npz", **results)
"""


@pytest.fixture(scope="module")
def on_site(built_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    np.save(folder / "image.npy", RGBA)
    np.save(folder / "table.npy", TABLE)
    (folder / "script.py").write_text(ON_THE_SITE)
    runner = Path(__file__).with_name("site_python.mjs")
    subprocess.run(["node", runner, built_site, folder], check=True)
    with np.load(folder / "results.npz") as results:
        return dict(results)


@pytest.fixture(scope="module")
def in_opencv():
    names = {"np": np, "pixels": opencv_pixels, "image": RGBA[..., :3].copy(), "table": TABLE}
    exec(OPERATIONS, names)
    return names["results"]


def differences(actual, expected):
    """Return the difference in grey levels for each pixel and colour, ignoring alpha."""
    assert actual.shape[:-1] == expected.shape[:-1]
    return np.abs(actual[..., :3].astype(float) - expected)


@pytest.mark.parametrize(
    ("name", "grey_levels"),
    [
        ("halved", 0),
        ("shrunk", 2),
        ("enlarged", 2),
        ("one pixel", 2),
        ("turned over", 2),
        ("crops", 4),
    ],
)
def test_an_image_matches(on_site, in_opencv, name, grey_levels):
    assert differences(on_site[name], in_opencv[name]).max() <= grey_levels


def test_a_warp_past_the_edge_differs_only_along_the_edge(on_site, in_opencv):
    differs = differences(on_site["past the edge"], in_opencv["past the edge"]) > 4
    assert differs.mean() < 0.005


def test_a_lookup_table_matches_exactly(on_site, in_opencv):
    assert in_opencv["looked up"].any()
    assert np.array_equal(on_site["looked up"], in_opencv["looked up"])


def test_sobel_gradients_match(on_site, in_opencv):
    assert np.allclose(on_site["gradients"], in_opencv["gradients"], atol=4)


def test_no_module_needs_a_library_that_was_trimmed_away(on_site):
    # Only the worker can supply the networks.
    assert on_site["unimportable"].tolist() == ["webapp.phone.reader: networks"]
