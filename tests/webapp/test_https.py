"""`serve --lan` adds HTTPS, with a certificate that it makes once and keeps."""

import http.client
import os
import socket
import ssl
import threading
from datetime import timedelta

import pytest

from webapp import create_app
from webapp.server import certificate, serve
from webapp.server.listener import Listener

HOSTS = ["127.0.0.1", "localhost"]


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(certificate, "user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
def secure(reader):
    """Give a function that connects to a running HTTPS listener, trusting its certificate alone."""
    path = certificate.certificate_for(HOSTS)
    listener = Listener(create_app(reader), "127.0.0.1", 0, path)
    threading.Thread(target=listener.serve, daemon=True).start()
    trust = ssl.create_default_context(cafile=path)
    yield lambda: http.client.HTTPSConnection("127.0.0.1", listener.port, context=trust, timeout=20)
    listener.stop()


def made_for(hosts):
    return certificate.certificate_for(hosts).read_bytes()


def test_the_certificate_is_made_once_and_is_private():
    assert made_for(HOSTS) == made_for(HOSTS[:1])
    # Windows has no such bits, and keeps the user's data folder private itself.
    assert os.name == "nt" or certificate.certificate_for(HOSTS).stat().st_mode & 0o077 == 0


def test_it_is_made_again_for_a_new_address():
    assert made_for(HOSTS) != made_for(["127.0.0.2"])


def test_it_is_made_again_when_it_has_expired(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "_LIFE", timedelta(seconds=-1))
        expired = made_for(HOSTS)
    assert expired != made_for(HOSTS) == made_for(HOSTS)


def test_it_is_made_again_when_it_is_damaged():
    path = certificate.certificate_for(HOSTS)
    path.write_bytes(path.read_bytes()[100:])
    assert made_for(HOSTS).startswith(b"-----BEGIN PRIVATE KEY")


def test_a_phone_that_says_nothing_does_not_hold_up_the_next(secure):
    connection = secure()
    with socket.create_connection(("127.0.0.1", connection.port)):
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_an_upload_that_is_too_large_is_told_so(secure):
    connection, megabytes = secure(), 106
    headers = {
        "Content-Type": "multipart/form-data; boundary=x",
        "Content-Length": megabytes * 10**6,
    }
    connection.request("POST", "/api/read", (bytes(10**6) for _ in range(megabytes)), headers)
    response = connection.getresponse()
    assert response.status == 413
    assert b"over 100 MB" in response.read()


def test_the_plain_address_leads_to_the_secure_one(reader):
    app = create_app(reader)
    assert "secure address" not in app.test_client().get("/?camera=1").text
    app.config["SECURE_PORT"] = 8122
    page = app.test_client().get("/discard?camera=1", base_url="http://127.0.0.1:8121").text
    assert 'href="https://127.0.0.1:8122/discard?camera=1"' in page


def test_photos_still_work_if_the_next_port_is_taken(reader):
    app = create_app(reader)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listener, news = serve._listen_securely(app, "127.0.0.1", taken.getsockname()[1])
    assert listener is None
    assert "no live camera" in news
    assert "SECURE_PORT" not in app.config
