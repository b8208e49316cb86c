"""This module keeps the self-signed certificate that lets a phone use its camera on the Wi-Fi."""

import ipaddress
import tempfile
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from platformdirs import user_data_path

_LIFE = timedelta(days=800)  # Apple refuses one that lasts over 825 days.
_MIN_LIFE_LEFT = timedelta(days=30)  # A server may be left running for weeks.
_CLOCK_SLACK = timedelta(days=1)  # A phone's clock may be behind.


def certificate_for(hosts: Collection[str]) -> Path:
    """Return a file with a certificate for these addresses and its key, making one if need be."""
    path = user_data_path("cribsnap", appauthor=False) / "certificate.pem"
    names = [_alternative_name(host) for host in hosts]
    if not _is_good_for(path, names):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is for its owner's eyes alone, and the move cannot leave half of one.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(_make_certificate(names))
        Path(file.name).replace(path)
    return path


def _alternative_name(host: str) -> x509.GeneralName:
    with suppress(ValueError):
        return x509.IPAddress(ipaddress.ip_address(host))
    return x509.DNSName(host.encode("idna").decode())


def _is_good_for(path: Path, names: Collection[x509.GeneralName]) -> bool:
    try:
        stored = path.read_bytes()
        serialization.load_pem_private_key(stored, password=None)
        certificate = x509.load_pem_x509_certificate(stored)
        covered = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, TypeError, ValueError, x509.ExtensionNotFound):
        return False
    is_fresh = certificate.not_valid_after_utc - datetime.now(UTC) > _MIN_LIFE_LEFT
    return is_fresh and set(names) <= set(covered)


def _make_certificate(names: Collection[x509.GeneralName]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "cribsnap")])
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _CLOCK_SLACK)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
