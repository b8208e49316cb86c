"""This module has cheroot listen on one port, with or without TLS."""

import socket
import ssl
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from scorer.errors import quote
from vision import limits
from webapp.errors import InputError
from webapp.server.uploads import MAX_WAITING

_THREADS = 2 * MAX_WAITING  # With the spare half, pages and refusals do not wait behind photos.
_MAX_CONNECTIONS = 200
_SILENCE_SECONDS = 30  # A connection that sends nothing for so long is closed.
_STOP_SECONDS = 1
# Cheroot refuses in plain text, so it leaves all but the absurd to the app's own limit.
_MAX_BODY_BYTES = 5 * limits.MAX_BYTES
_MAX_HEADER_BYTES = 256 * 1024
_CHUNK_BYTES = 256 * 1024


class _Tls(BuiltinSSLAdapter):
    """Cheroot shakes hands on the thread that accepts, so one silent phone would stall the rest."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        secure = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secure, {"wsgi.url_scheme": "https"}


class _Gateway(wsgi.Gateway_10):
    def write(self, chunk: bytes) -> None:
        """Pass over the rest of a refused upload, or its sender would never hear why."""
        while self.req.rfile.read(_CHUNK_BYTES):
            pass
        super().write(chunk)


class Listener(wsgi.Server):
    """A listener has bound its port once it is made, or raises InputError to say why it cannot."""

    keep_alive_conn_limit = _MAX_CONNECTIONS
    max_request_body_size = _MAX_BODY_BYTES
    max_request_header_size = _MAX_HEADER_BYTES

    def __init__(self, app: Flask, host: str, port: int, certificate: Path | None = None) -> None:
        super().__init__(
            (host, port),
            app,
            numthreads=_THREADS,
            server_name="cribsnap",
            request_queue_size=_MAX_CONNECTIONS,
            timeout=_SILENCE_SECONDS,
            shutdown_timeout=_STOP_SECONDS,
        )
        self.gateway = _Gateway
        if certificate:
            self.ssl_adapter = _Tls(str(certificate), str(certificate))
        try:
            self.prepare()
        except (OSError, OverflowError, TypeError, ValueError) as error:
            cause = str(error).split("] ")[-1].rstrip(").")  # Cheroot puts the cause last.
            raise InputError(
                f"Cannot listen on {quote(host)}, port {port}: {cause}. "
                "Try another --port or --host."
            ) from error

    @property
    def port(self) -> int:
        return int(self.bind_addr[1])

    def error_log(self, *_: Any, **__: Any) -> None:
        """Say nothing of lost connections, as when a browser balks at the certificate.

        Flask logs the app's own errors.
        """
