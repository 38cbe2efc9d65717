"""The fitted coefficients of value. `python -m benchmarks.value.refit` rewrites them."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

SHIPPED = Path(__file__).with_name("coefficients.json")


@dataclass(frozen=True)
class ValueModel:
    """Everything about value that is fitted."""

    # What a point counts for, for each season that it lies ahead.
    discount: float
    # By `rest_of_season.CASES`, the weights of our own forecast and of the experts'.
    experts: dict[str, tuple[float, float]]
    # By position, on `later.career_terms`: the log of his rank in a later season.
    careers: dict[str, tuple[float, ...]]
    # How much of that rank's difference from the market's is kept, while it is small.
    dissent: float
    # By position, what free agents go on to score over what the best of them is forecast to.
    free_agents: dict[str, float] = field(default_factory=dict)
    # Real over forecast value of this season, before week 1 and after it.
    scales: tuple[float, float] = (1.0, 1.0)


@cache
def shipped_value_model() -> ValueModel:
    """Read the coefficients that come with the program."""
    return TypeAdapter(ValueModel).validate_json(SHIPPED.read_text())
