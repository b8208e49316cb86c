"""`cribsnap serve` says where it is, or why it cannot start."""

import socket

import cv2
import ifaddr
import numpy as np

from webapp.server import serve

PIXELS_PER_MODULE = 8


def decode_terminal_qr_code(lines):
    """Decode a QR code drawn in block characters, each of which holds two rows of it."""
    rows = []
    for line in lines:
        if "█" in line:
            rows.append([character in "█▀" for character in line])
            rows.append([character in "█▄" for character in line])
    square = np.ones((PIXELS_PER_MODULE, PIXELS_PER_MODULE), np.uint8)
    picture = np.kron(np.array(rows, np.uint8) * 255, square)
    text, _, _ = cv2.QRCodeDetector().detectAndDecode(picture)
    return text


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.status == 2
    assert "Try another --port" in result.stderr


def test_a_missing_model_stops_start_up(run, monkeypatch, tmp_path):
    monkeypatch.setattr("vision.native.card_reader.shipped_folder", lambda: tmp_path)
    result = run("serve", "--port", 0)
    assert result.status == 2
    assert "is missing" in result.stderr


def test_lan_prints_the_home_address_and_its_qr_code(capsys, monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    serve.announce("0.0.0.0", 8121, lan=True)
    lines = capsys.readouterr().err.splitlines()
    assert lines[1].endswith("http://10.0.0.7:8121/")
    assert decode_terminal_qr_code(lines) == "http://10.0.0.7:8121/"
