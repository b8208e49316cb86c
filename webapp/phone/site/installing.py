"""This module writes what makes the site installable: icons, a manifest and a service worker."""

import hashlib
import json
import mimetypes
from pathlib import Path

from PIL import Image, ImageDraw

_MANIFEST_ICON_PIXELS = (192, 512)
_APPLE_ICON_PIXELS = 180
_FELT_COLOUR = "#17493a"
_CARD_COLOUR = "#fffdf7"
_DIAMOND_COLOUR = "#b3202c"
_PAGE_COLOUR = "#0a3627"

# This is Python's own table, and not this computer's, so that every build gives the same site.
_MIME_TYPES = mimetypes.MimeTypes()
_MIME_TYPES.add_type("text/javascript", ".js")
_MIME_TYPES.add_type("text/javascript", ".mjs")
_MIME_TYPES.add_type("text/plain; charset=utf-8", ".txt")


def _draw_icon(side: int) -> Image.Image:
    """Draw the page's icon.svg, keeping within the middle that every launcher leaves uncut."""
    picture = Image.new("RGB", (1024, 1024), _FELT_COLOUR)
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((288, 204, 736, 820), 70, _CARD_COLOUR)
    draw.polygon([(512, 330), (652, 512), (512, 694), (372, 512)], _DIAMOND_COLOUR)
    return picture.resize((side, side), Image.Resampling.LANCZOS)


def write_manifest(site: Path) -> None:
    """Write the web app manifest, and the icons that it and the pages name."""
    for side in (_APPLE_ICON_PIXELS, *_MANIFEST_ICON_PIXELS):
        _draw_icon(side).save(site / f"icon-{side}.png")
    icons = [
        {
            "src": f"icon-{side}.png",
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in _MANIFEST_ICON_PIXELS
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "cribsnap",
        "description": "Count cribbage with the camera, and keep the board",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest, indent=2))


def _describe(file: Path) -> dict[str, object]:
    """Return what the service worker needs to know of a file, to store it and serve it."""
    content = file.read_bytes()
    description: dict[str, object] = {
        "hash": hashlib.sha256(content).hexdigest(),
        "size": len(content),
        "type": _MIME_TYPES.guess_type(file.name)[0] or "application/octet-stream",
    }
    if file.suffix == ".html":
        # Some hosts add a script to every page, after which no download would match its hash.
        description["text"] = content.decode()
    return description


def write_service_worker(site: Path) -> None:
    """Write the service worker, which keeps offline every file that the site holds by now."""
    files = {
        path.relative_to(site).as_posix(): _describe(path)
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "service-worker.js"
    }
    script = Path(__file__).with_name("service-worker.js").read_text(encoding="utf-8")
    text = script.replace("const FILES = {};", f"const FILES = {json.dumps(files)};")
    (site / "service-worker.js").write_text(text, encoding="utf-8")
