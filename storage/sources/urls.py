"""Addresses that a setting may point elsewhere."""

from yarl import URL


def rehost(url: str, base: object | None) -> URL:
    """The address with `base`, where there is one, in place of its scheme and host."""
    return URL(url) if base is None else URL(str(base).rstrip("/") + URL(url).path_qs)
