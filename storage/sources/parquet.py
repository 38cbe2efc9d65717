"""Imports nothing at its top, so that a passing process reads a file in a blink."""

import io
from collections.abc import Sequence
from typing import Any


def read_columns(parquet: bytes, names: Sequence[str]) -> list[Any]:
    from arro3.io import read_parquet

    try:
        table = read_parquet(io.BytesIO(parquet)).read_all()
        return [table[name].to_pylist() for name in names]
    except BaseException as error:  # arro3 meets a broken file with a panic, which is no Exception.
        raise ValueError("not the table expected") from error
