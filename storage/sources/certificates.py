"""Whom outside connections trust, and what to say when a certificate fails."""

import ssl

import aiohttp
import truststore

from storage.errors import UnavailableError
from storage.sources.calls import certificate_advice


def system_trust_connector() -> aiohttp.TCPConnector:
    """Make a connector that trusts the system's store, which Python on macOS does not read."""
    # Those who use it limit their own requests.
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


def certificate_failure(service: str, error: BaseException | None) -> UnavailableError | None:
    """Return the error to show if a failed certificate lies behind `error`, and otherwise None."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return UnavailableError(certificate_advice(service))
        error = error.__cause__ or error.__context__
    return None
