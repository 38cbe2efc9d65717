"""ESPN's recordings, one view a file, merged as the service merges the views of a request."""

import gzip
import json
import re
from functools import reduce
from pathlib import Path
from typing import Any

import pandas as pd

from testbed.loopback import Request

ESPN_ROOT = "apis/v3/games/ffl/"
_REAL_CROSSWALK = "raw/dynastyprocess/db_playerids.2016on.csv.gz"


def espn_leagues(data: Path) -> dict[str, str]:
    """Each recorded league's id, by a name such as "espn-keeper"."""
    root = data / "leagues" / "espn"
    folders = sorted(root.glob(f"*/{ESPN_ROOT}seasons/*/segments/0/leagues/*"))
    return {f"espn-{folder.relative_to(root).parts[0]}": folder.name for folder in folders}


def answer_espn(data: Path, request: Request) -> bytes | None:
    """None unless every view was recorded. A week's box score holds the views sent with it."""
    views, path = request.query.get("view", ["default"]), str(request)
    if "mBoxscore" in views:
        views = [f"mBoxscore.{request.query['scoringPeriodId'][0]}"]
    if "leagueHistory" in path:
        path += f"/{request.query.get('seasonId', [''])[0]}"
    if not all(re.fullmatch(r"\w[\w.]*", part) for part in (*path.split("/"), *views)):
        return None
    bodies = []
    for view in views:
        file = next((data / "leagues" / "espn").glob(f"*/{path}/{view}.json*"), None)
        if file is None:
            return None
        body = file.read_bytes()
        bodies.append(gzip.decompress(body) if file.suffix == ".gz" else body)
    if len(bodies) == 1:
        return bodies[0]
    return json.dumps(reduce(merged, map(json.loads, bodies))).encode()


def merged(one: Any, other: Any) -> Any:
    """Views list the same teams and games in the same order."""
    if isinstance(one, dict):
        return one | {k: merged(one[k], v) if k in one else v for k, v in other.items()}
    if isinstance(one, list) and len(one) == len(other):
        return list(map(merged, one, other))
    return other


def crosswalk(data: Path) -> bytes | None:
    """DynastyProcess's real rows, which start in 2016, and older players' ids in the same form."""
    ids, real = data / "nfl" / "ids.csv.gz", data / "nfl" / _REAL_CROSSWALK
    if not ids.exists():
        return None
    recorded = pd.read_csv(real, dtype=str)
    older = pd.read_csv(ids, dtype=str, usecols=["sleeper_id", "espn_id", "fantasypros_id"])
    older = older[~older.espn_id.isin(recorded.dropna(subset="sleeper_id").espn_id)]
    return pd.concat([recorded, older]).to_csv(index=False, na_rep="NA").encode()
