"""Randomness that follows from the question, so the same question gets the same answer."""

import hashlib

import numpy as np


def fingerprint(*parts: object) -> str:
    """Hash arrays and plain values that have a stable repr (so no sets) to a hex string."""
    digest = hashlib.blake2b(digest_size=16)
    for part in parts:
        if isinstance(part, np.ndarray):
            digest.update(repr((part.dtype.str, part.shape)).encode() + part.tobytes())
        else:
            digest.update(repr(part).encode())
        digest.update(b"\0")
    return digest.hexdigest()


def generator_for(*parts: object) -> np.random.Generator:
    """Make a random generator whose seed is the fingerprint of the arguments."""
    return np.random.default_rng(int(fingerprint(*parts), 16))
