"""What makes the site an app: its icons, its manifest and its service worker."""

import hashlib
import json
import mimetypes
from pathlib import Path

from PIL import Image, ImageDraw

_ICON_SIDES = (192, 512)
_APPLE_SIDE = 180
_FELT, _GROUND = "#17493a", "#f6f1e5"
_TYPES = mimetypes.MimeTypes()  # Python's own table, and not this computer's
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("text/javascript", ".mjs")
_TYPES.add_type("text/plain; charset=utf-8", ".txt")


def _icon(side: int) -> Image.Image:
    """The page's icon.svg, within the middle that every launcher leaves uncut."""
    picture = Image.new("RGB", (1024, 1024), _FELT)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((288, 204, 736, 820), 70, "#fffdf7")
    pen.polygon([(512, 330), (652, 512), (512, 694), (372, 512)], "#b3202c")
    return picture.resize((side, side), Image.Resampling.LANCZOS)


def write_manifest(site: Path) -> None:
    for side in (_APPLE_SIDE, *_ICON_SIDES):
        _icon(side).save(site / f"icon-{side}.png")
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in _ICON_SIDES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "cribsnap",
        "description": "Count cribbage with the camera, and keep the board",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest, indent=2))


def write_service_worker(site: Path) -> None:
    """It stores every file that the site holds so far."""
    files = {
        path.relative_to(site).as_posix(): {
            "hash": hashlib.sha256(path.read_bytes()).hexdigest(),
            "size": path.stat().st_size,
            "type": _TYPES.guess_type(path.name)[0] or "application/octet-stream",
        }
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "service-worker.js"
    }
    script = Path(__file__).with_name("service-worker.js").read_text(encoding="utf-8")
    text = f"const FILES = {json.dumps(files)};\n\n{script}"
    (site / "service-worker.js").write_text(text, encoding="utf-8")
