"""Models of players for backtests, each fitted without the season that it will score."""

from functools import cache
from pathlib import Path

from filelock import FileLock

from analytics.players.model import SHIPPED, PlayerModel
from analytics.seeds import fingerprint
from benchmarks.coefficients import to_json
from benchmarks.players.data import source_files
from bot.settings import Settings

_HERE = Path(__file__).parent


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
    code = [
        *_HERE.parents[1].glob("stan/player*.stan"),
        *(path for path in SHIPPED.parent.glob("*.py") if path.stem not in ("__init__", "levels")),
        _HERE.parents[1] / "testbed" / "nfl_data.py",
        *(_HERE / f"{name}.py" for name in ("data", "fitting", "stan")),
    ]
    return fingerprint(*(path.read_bytes() for path in [*sorted(code), *source_files(data)]))
