"""The fitted coefficients."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

SHIPPED = Path(__file__).with_name("coefficients.json")


@dataclass(frozen=True)
class PlayerModel:
    """Pass it to `Forecast` and to the functions of `levels`; its fields are theirs to read."""

    positions: Mapping[str, Mapping[str, float]]

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(json.loads(text))


@cache
def shipped_model() -> PlayerModel:
    return PlayerModel.from_json(SHIPPED.read_text())
