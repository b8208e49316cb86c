"""This module runs the app and tells the players where to find it."""

import ipaddress
import sys
import threading
from contextlib import ExitStack

import ifaddr
import segno
from flask import Flask

from vision import CardReader
from webapp.errors import InputError
from webapp.server.app import create_app
from webapp.server.certificate import certificate_for
from webapp.server.listener import Listener

_LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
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


def _format_url(host: str, port: int, scheme: str = "http") -> str:
    is_ipv6 = ":" in host
    return f"{scheme}://[{host}]:{port}/" if is_ipv6 else f"{scheme}://{host}:{port}/"


def _phone_addresses(host: str) -> list[str]:
    return _find_home_addresses() if host == _EVERY_INTERFACE else [host]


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
        _announce_to_phones(_phone_addresses(host), port)
    else:
        print("To reach it from a phone, run: cribsnap serve --lan", file=sys.stderr)
    sys.stderr.flush()


def _listen_securely(app: Flask, host: str, port: int) -> tuple[Listener | None, str]:
    """Listen for HTTPS, and say where. If that fails, the plain address is still of use."""
    addresses = [*_phone_addresses(host), _LOOPBACK, "localhost"]
    try:
        listener = Listener(app, host, port, certificate_for(dict.fromkeys(addresses)))
    except (InputError, OSError) as error:
        return None, f"Phones can take photos, but will have no live camera. {error}"
    app.config["SECURE_PORT"] = port
    return listener, (
        f"The live camera is at {_format_url(addresses[0], port, 'https')} and its button leads "
        "there. The browser will warn of the certificate, which this computer made for itself."
    )


def serve(reader: CardReader, host: str | None, port: int, lan: bool) -> None:
    """Serve until the process is stopped. Port 0 is any port.

    `lan` opens it to the network, and adds HTTPS on the next port.
    """
    if not host:
        host = _EVERY_INTERFACE if lan else _LOOPBACK
    app = create_app(reader)
    with ExitStack() as stopping:
        plain = Listener(app, host, port)
        stopping.callback(plain.stop)
        secure, news = _listen_securely(app, host, plain.port + 1) if lan else (None, "")
        if secure:
            stopping.callback(secure.stop)
            threading.Thread(target=secure.serve, daemon=True).start()
        announce(host, plain.port, lan)
        if news:
            print(news, file=sys.stderr, flush=True)
        plain.serve()
