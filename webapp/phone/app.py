"""The page as a Flask app with nothing else in it."""

from pathlib import Path

from flask import Flask

from scorer import CribbageError
from vision import PhotoError
from webapp.errors import InputError, error_json
from webapp.page import register_page

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")  # only in the site's archive
_FAULT = "Something went wrong in cribsnap. Try again, or enter the cards yourself."


def create_app() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_FORM_MEMORY_SIZE"] = None
    register_page(app)
    for kind in (CribbageError, InputError, PhotoError):
        app.register_error_handler(kind, error_json)
    app.register_error_handler(500, lambda _: {"error": _FAULT})
    return app
