"""This module runs the app under waitress, and tells the players where to find it."""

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

_LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
_SPARE_THREADS = 8  # With these, pages and refusals do not wait behind photos.
_MAX_CONNECTIONS = 200
_RECEIVE_BUFFER_BYTES = 256 * 1024
# Waitress refuses in plain text, so it leaves all but the absurd to the app's own limit.
_MAX_BODY_BYTES = 5 * limits.MAX_BYTES
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL_ADAPTER_PREFIXES = (
    "docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale",
)  # fmt: skip


def _find_home_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, the likeliest to be on the home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL_ADAPTER_PREFIXES) or "virtual" in name
        addresses = [ipaddress.IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4]
        for address in addresses:
            if address.is_loopback or address.is_link_local:
                continue
            is_usual_at_home = str(address).startswith("192.")
            sort_key = (is_virtual, not address.is_private, not is_usual_at_home)
            ranked.append((sort_key, str(address)))
    return [address for _, address in sorted(ranked)]


def _format_url(host: str, port: int) -> str:
    is_ipv6 = ":" in host
    return f"http://[{host}]:{port}/" if is_ipv6 else f"http://{host}:{port}/"


def _announce_to_phones(addresses: list[str], port: int) -> None:
    """Print the likeliest address with its QR code, and then any others."""
    if not addresses:
        print("This computer is on no network. Join the Wi-Fi, and start again.", file=sys.stderr)
        return
    likeliest, *others = (_format_url(address, port) for address in addresses)
    print(f"On a phone on the same Wi-Fi, scan this or open {likeliest}", file=sys.stderr)
    has_block_characters = "utf" in (sys.stderr.encoding or "").lower()
    segno.make_qr(likeliest).terminal(sys.stderr, compact=has_block_characters)
    if others:
        print(f"If that does not open, try {' or '.join(others)}", file=sys.stderr)


def announce(host: str, port: int, lan: bool) -> None:
    """Print where the page is on this computer, and how to reach it from a phone."""
    local_host = _LOOPBACK if host == _EVERY_INTERFACE else host
    print(f"cribsnap is at {_format_url(local_host, port)} (Ctrl+C stops it)", file=sys.stderr)
    if lan:
        _announce_to_phones(_find_home_addresses() if host == _EVERY_INTERFACE else [host], port)
    else:
        print("To reach it from a phone, run: cribsnap serve --lan", file=sys.stderr)
    sys.stderr.flush()


def _listen(host: str, port: int) -> socket.socket:
    """Open the listening socket, or raise InputError to say why it cannot be opened."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        message = str(getattr(error, "strerror", None) or error)
        cause = message.split(" (")[0].rstrip(".")  # Python repeats the address in brackets.
        raise InputError(
            f"Cannot listen on {quote(host)}, port {port}: {cause}. Try another --port or --host."
        ) from error


def serve(reader: CardReader, host: str | None, port: int, lan: bool) -> None:
    """Serve until the process is stopped. `lan` opens it to the network, and port 0 is any port."""
    if not host:
        host = _EVERY_INTERFACE if lan else _LOOPBACK
    app = create_app(reader)
    listener = _listen(host, port)
    announce(host, listener.getsockname()[1], lan)
    # Waitress would warn whenever requests wait, which is just what photos are meant to do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        threads=MAX_WAITING + _SPARE_THREADS,
        connection_limit=_MAX_CONNECTIONS,
        max_request_body_size=_MAX_BODY_BYTES,
        recv_bytes=_RECEIVE_BUFFER_BYTES,
        ident="cribsnap",
        _quiet=True,
    )
