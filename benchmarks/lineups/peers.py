"""One peer's lineups, in a process of its own because the peers' solvers clash with HiGHS.

After each lineup it prints the seconds so far and the lineup, as a line of JSON.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator

# Its points, and its players' ids where they are checked.
PeerLineup = tuple[float, list[str]]

COUNT = 150
# The rules of the second race: a quarterback with one of his receivers or tight ends, and these.
OVERLAP = 6
APPEARANCES = 75


# The third race adds these, with no defence against its own players and no tight end in the FLEX.
MOST_SHARES = {"Aaron Jones": 30, "DeSean Jackson": 20, "Steelers": 40}
LEAST_SHARES = {"Dalvin Cook": 20, "Matthew Stafford": 10}
AT_MOST_ONE = [("Chris Godwin", "Mike Evans"), ("Austin Ekeler", "Nick Chubb", "Kenyan Drake")]
IF_THEN = [("Philip Rivers", "Keenan Allen"), ("Christian McCaffrey", "Curtis Samuel")]


def pydfs(path: str, race: str) -> Iterator[PeerLineup | None]:
    from pydfs_lineup_optimizer import PlayersGroup, PositionsStack, Site, Sport, get_optimizer

    yield None
    optimizer, ruled = get_optimizer(Site.DRAFTKINGS, Sport.FOOTBALL), race != "plain"
    optimizer.load_players_from_csv(path)
    if ruled:
        optimizer.add_stack(PositionsStack(["QB", ("WR", "TE")]))
        optimizer.set_max_repeating_players(OVERLAP)
    if race == "controlled":
        named = {player.full_name.strip(): player for player in optimizer.player_pool.all_players}
        for name, share in MOST_SHARES.items():
            named[name].max_exposure = share / 100
        for name, share in LEAST_SHARES.items():
            named[name].min_exposure = share / 100
        for names in AT_MOST_ONE:
            optimizer.add_players_group(PlayersGroup([named[n] for n in names], max_from_group=1))
        for one, other in IF_THEN:
            group = PlayersGroup([named[other]], depends_on=named[one], strict_depend=False)
            optimizer.add_players_group(group)
        optimizer.restrict_positions_for_opposing_team(["DST"], ["QB", "RB", "WR", "TE"])
        ends = [player for player in optimizer.player_pool.all_players if "TE" in player.positions]
        optimizer.add_players_group(PlayersGroup(ends, max_from_group=1))
    for lineup in optimizer.optimize(COUNT, max_exposure=APPEARANCES / COUNT if ruled else None):
        yield lineup.fantasy_points_projection, [player.id for player in lineup.players]


def draftfast(path: str, race: str) -> Iterator[PeerLineup | None]:
    from draftfast import rules
    from draftfast.csv_parse.salary_download import generate_players_from_csvs
    from draftfast.optimize import run
    from draftfast.settings import OptimizerSettings

    yield None
    ruled = race == "ruled"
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
        yield roster.projected(), []


PEERS = {"pydfs-lineup-optimizer": pydfs, "draftfast": draftfast}


def main(peer: str, path: str, race: str, seconds: str) -> None:
    lineups = PEERS[peer](path, race)
    next(lineups)  # Imports are not timed.
    start = time.perf_counter()
    for lineup in lineups:
        elapsed = time.perf_counter() - start
        print(json.dumps([elapsed, lineup]), flush=True)
        if elapsed > float(seconds):
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
