"""Models of players for backtests, each fitted without the season that it will score."""

import ast
from functools import cache
from pathlib import Path

from filelock import FileLock

from analytics.players.model import SHIPPED, PlayerModel
from analytics.seeds import fingerprint
from benchmarks.coefficients import to_json
from benchmarks.players.data import source_files
from bot.settings import Settings

_HERE = Path(__file__).parent
# Those of `analytics/players` that fitting runs.
_MODEL_MODULES = (
    *("absence", "calibration", "correlation", "forecast"),
    *("model", "quantiles", "scaling", "tracking"),
)


@cache
def model_without(data: Path, season: int) -> PlayerModel:
    """Fitted on all other seasons, later ones too, and kept until the data or the code changes."""
    path = Settings().cache / "player-fits" / f"{_inputs(data)}-{season}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            from benchmarks.players.fitting import fit_model

            path.write_text(to_json(fit_model(data, without=season)))
        return PlayerModel.from_json(path.read_text())


@cache
def _inputs(data: Path) -> str:
    """Fingerprint what a fit depends on, which comments and docstrings are not."""
    modules = [
        *(SHIPPED.with_name(f"{name}.py") for name in _MODEL_MODULES),
        *(_HERE / f"{name}.py" for name in ("data", "fitting", "stan")),
        _HERE.parents[1] / "testbed" / "nfl_data.py",
    ]
    files = [*sorted(_HERE.parents[1].glob("stan/player*.stan")), *source_files(data)]
    return fingerprint(*map(_bare_code, modules), *(path.read_bytes() for path in files))


def _bare_code(path: Path) -> str:
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.unparse(tree)
