"""Running the app under waitress, and telling the players where it is."""

import ipaddress
import logging
import socket
import sys

import ifaddr
import segno
import waitress

from scorer.errors import quote
from vision import CardReader, limits
from webapp.errors import InputError
from webapp.server.app import create_app
from webapp.server.uploads import MAX_WAITING

_EVERY_INTERFACE = "0.0.0.0"
_SPARE_THREADS = 8  # so that pages, and refusals when busy, do not wait behind photos
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def home_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be the home network's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for ip in (ipaddress.IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                ranked.append((virtual, not ip.is_private, ip.packed[0] != 192, str(ip)))
    return [entry[-1] for entry in sorted(ranked)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def announce(host: str, port: int, lan: bool) -> None:
    own = "127.0.0.1" if host == _EVERY_INTERFACE else host
    print(f"cribsnap is at {_url(own, port)} (Ctrl+C stops it)", file=sys.stderr)
    if not lan:
        print("To reach it from a phone, run: cribsnap serve --lan", file=sys.stderr)
    elif addresses := home_addresses() if host == _EVERY_INTERFACE else [host]:
        first, *others = (_url(address, port) for address in addresses)
        print(f"On a phone on the same Wi-Fi, scan this or open {first}", file=sys.stderr)
        blocks_print = "utf" in (sys.stderr.encoding or "").lower()
        segno.make_qr(first).terminal(sys.stderr, compact=blocks_print)
        if others:
            print(f"If that does not open, try {' or '.join(others)}", file=sys.stderr)
    else:
        print("This computer is on no network. Join the Wi-Fi, and start again.", file=sys.stderr)
    sys.stderr.flush()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0].rstrip(".")
        raise InputError(
            f"Cannot listen on {quote(host)}, port {port}: {cause}. Try another --port or --host."
        ) from error


def serve(reader: CardReader, host: str | None, port: int, lan: bool) -> None:
    host = host or (_EVERY_INTERFACE if lan else "127.0.0.1")
    app = create_app(reader)
    listener = _listen(host, port)
    announce(host, listener.getsockname()[1], lan)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        threads=MAX_WAITING + _SPARE_THREADS,
        connection_limit=200,
        # Waitress refuses in plain text, so it leaves all but the absurd to the app's own limit.
        max_request_body_size=5 * limits.MAX_BYTES,
        recv_bytes=1 << 18,
        ident="cribsnap",
        _quiet=True,
    )
