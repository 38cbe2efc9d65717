"""One peer's lineups, in a process of its own because the peers' solvers clash with HiGHS.

After each lineup it prints the seconds so far and the points, as a line of JSON.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator

COUNT = 150
# The rules of the second race: a quarterback with one of his receivers or tight ends, and these.
OVERLAP = 6
APPEARANCES = 75


def pydfs(path: str, ruled: bool) -> Iterator[float | None]:
    from pydfs_lineup_optimizer import PositionsStack, Site, Sport, get_optimizer

    yield None
    optimizer = get_optimizer(Site.DRAFTKINGS, Sport.FOOTBALL)
    optimizer.load_players_from_csv(path)
    if ruled:
        optimizer.add_stack(PositionsStack(["QB", ("WR", "TE")]))
        optimizer.set_max_repeating_players(OVERLAP)
    for lineup in optimizer.optimize(COUNT, max_exposure=APPEARANCES / COUNT if ruled else None):
        yield lineup.fantasy_points_projection


def draftfast(path: str, ruled: bool) -> Iterator[float | None]:
    from draftfast import rules
    from draftfast.csv_parse.salary_download import generate_players_from_csvs
    from draftfast.optimize import run
    from draftfast.settings import OptimizerSettings

    yield None
    players = generate_players_from_csvs(path, rules.DRAFT_KINGS)
    settings = OptimizerSettings(
        force_combo=ruled, combo_allow_te=ruled, uniques=9 - OVERLAP if ruled else None
    )
    uses: Counter[str] = Counter()
    for _ in range(COUNT):
        # Its own exposure limit is a running share, so the total is kept here instead.
        pool = [p for p in players if not ruled or uses[p.solver_id] < APPEARANCES]
        roster = run(rules.DK_NFL_RULE_SET, pool, optimizer_settings=settings)
        settings.existing_rosters.append(roster)
        uses.update(player.solver_id for player in roster.players)
        yield roster.projected()


PEERS = {"pydfs-lineup-optimizer": pydfs, "draftfast": draftfast}


def main(peer: str, path: str, race: str, seconds: str) -> None:
    lineups = PEERS[peer](path, race == "ruled")
    next(lineups)  # Imports are not timed.
    start = time.perf_counter()
    for points in lineups:
        elapsed = time.perf_counter() - start
        print(json.dumps([elapsed, points]), flush=True)
        if elapsed > float(seconds):
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
