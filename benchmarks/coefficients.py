"""How fitted coefficients are written down."""

import json
import re
from dataclasses import asdict
from typing import Any


def to_json(fitted: Any) -> str:
    """Four significant digits, and each list of numbers on one line."""
    rounded = json.loads(json.dumps(asdict(fitted)), parse_float=lambda x: float(f"{float(x):.4g}"))
    text = json.dumps(rounded, indent=1)
    return re.sub(r"\[[^][]*]", lambda found: json.dumps(json.loads(found[0])), text) + "\n"
