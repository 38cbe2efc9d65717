"""One measured figure, and the target that it is held to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    # A bound, or the two ends of a range. None for a figure that is only reported.
    target: float | tuple[float, float] | None = None
    met: bool | None = None


def at_least(name: str, value: float, target: float) -> Figure:
    return Figure(name, float(value), target, bool(value >= target))


def at_most(name: str, value: float, target: float) -> Figure:
    return Figure(name, float(value), target, bool(value <= target))


def times_faster(name: str, ours: float, theirs: float, target: float) -> Figure:
    """Hold the ratio of another build's seconds to ours to a target, and show both."""
    return at_least(
        f"{name}: times faster ({ours:.3f} s against {theirs:.3f})", theirs / ours, target
    )


def between(name: str, value: float, low: float, high: float) -> Figure:
    return Figure(name, float(value), (low, high), bool(low <= value <= high))
