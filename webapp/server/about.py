"""These routes offer the licence and the running source, as the AGPL requires."""

import io

from flask import Blueprint, Response, send_file

from webapp.project import PROJECT
from webapp.source import source_zip

about = Blueprint("about", __name__)


@about.get("/licence")
def send_licence() -> Response:
    return send_file(PROJECT / "LICENSE", "text/plain")


@about.get("/source")
def send_source() -> Response:
    return send_file(io.BytesIO(source_zip()), as_attachment=True, download_name="cribsnap.zip")
