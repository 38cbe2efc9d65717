"""What tests and benchmarks share: loopback services, generated leagues and the recordings."""

from pathlib import Path

DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
