"""Keeping libraries from loading others of which we use nothing."""

import importlib
import sys


def import_without(wanted: str, optional: str) -> None:
    """Import `wanted` as if `optional` were not installed. No other thread may be importing it."""
    if optional in sys.modules:
        return
    sys.modules[optional] = None  # type: ignore[assignment]
    try:
        importlib.import_module(wanted)
    finally:
        del sys.modules[optional]
