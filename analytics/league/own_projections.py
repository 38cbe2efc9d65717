"""A league's own projections, laid over those that every league shares."""

from collections.abc import Mapping

from analytics.league.nfl import Player
from analytics.league.projected_stats import with_holes_filled
from analytics.league.scoring import GIVEN_POINTS, StatLines

Line = Mapping[str, float]
Lines = Mapping[str, Line]

ADP = "adp"
# A season of exactly zero would read as no projection, and he would be rated on past scoring.
_NEXT_TO_NOTHING = 0.2

# Shares of field goals made, and of those missed, by distance: the regulars of the player model.
_MADE = {"0_19": 0.005, "20_29": 0.255, "30_39": 0.305, "40_49": 0.27, "50p": 0.165}
_MISSED = {"20_29": 0.03, "30_39": 0.14, "40_49": 0.38, "50p": 0.45}
_YARDS_A_KICK, _YARDS_PAST_30 = 38.0, 9.2
# The highest figure in each bracket.
_POINTS_ALLOWED = {"0": 0, "1_6": 6, "7_13": 13, "14_20": 20, "21_27": 27, "28_34": 34}
_YARDS_ALLOWED = {"0_100": 99, "100_199": 199, "200_299": 299}
_YARDS_ALLOWED |= {f"{low}_{low + 49}": low + 49 for low in range(300, 550, 50)}
# What a defence allows in a game: roughly its spread, its brackets, and the one above them.
_ALLOWED = {
    "pts_allow": (9.5, _POINTS_ALLOWED, "35p"),
    "yds_allow": (80.0, _YARDS_ALLOWED, "550p"),
}
# Leagues score these, and hardly any file projects them.
_SIDE_EFFECTS = ("pass_fd", "rush_fd", "rec_fd", "bonus_fd_")
_MAIN_YARDS = ("pass_yd", "rush_yd", "rec_yd")


def completed(line: Line, position: str, games: int) -> dict[str, float]:
    """With the stats that leagues score and that follow from those given, over `games` games."""
    more: dict[str, float] = {}
    if "rec" in line and position in ("RB", "WR", "TE"):
        more[f"bonus_rec_{position.lower()}"] = line["rec"]
    if "pass_att" in line and "pass_cmp" in line:
        more["pass_inc"] = line["pass_att"] - line["pass_cmp"]
    if made := line.get("fgm"):
        more |= {f"fgm_{span}": made * share for span, share in _MADE.items()}
        more |= {"fgm_50_59": 0.95 * more["fgm_50p"], "fgm_60p": 0.05 * more["fgm_50p"]}
        more |= {"fgm_yds": made * _YARDS_A_KICK, "fgm_yds_over_30": made * _YARDS_PAST_30}
        more["fgmiss"] = missed = max(line.get("fga", 0) - made, 0)
        more |= {f"fgmiss_{span}": missed * share for span, share in _MISSED.items()}
    for stat, (spread, tops, rest) in _ALLOWED.items():
        if line.get(stat):
            game = NormalDist(line[stat] / games, spread)
            below = pairwise([0, *(game.cdf(top + 0.5) for top in tops.values()), 1])
            for bracket, (low, high) in zip([*tops, rest], below, strict=True):
                more[f"{stat}_{bracket}"] = games * (high - low)
    full = {stat: round(value, 3) for stat, value in (more | dict(line)).items() if value}
    return {GIVEN_POINTS: _NEXT_TO_NOTHING} if games > 1 and not full else full


def laid_over(shared: StatLines | None, own: Lines, adp: Mapping[str, float]) -> StatLines:
    lines: dict[str, dict[str, float]] = {}
    if shared:
        lines = {player: {} for player in shared.players}
        cells = zip(
            shared.rows.tolist(), shared.columns.tolist(), shared.values.tolist(), strict=True
        )
        for row, column, value in cells:
            lines[shared.players[row]][shared.stats[column]] = value
    for player, line in own.items():
        lines[player] = _kept(lines.get(player, {}), line) | dict(line)
    lists = [stat for stat in (shared.stats if shared else ()) if stat.startswith(ADP)]
    for player, pick in adp.items():
        lines.setdefault(player, {}).update(dict.fromkeys(lists or ["adp_ppr"], pick))
    return StatLines.of(lines, shared.teams if shared else None)


def for_one_week(season: Lines, games: int, shared_week: StatLines) -> dict[str, Line]:
    """An even share of the season, for those whom the shared projections expect to play."""
    return {
        player: {stat: value / games for stat, value in season[player].items()}
        for player in shared_week.players
        if player in season
    }


def _kept(shared: Line, own: Line) -> dict[str, float]:
    """What stays of the shared line: where he is drafted, and first downs in step with yards."""
    kept = {stat: value for stat, value in shared.items() if stat.startswith(ADP)}
    theirs, ours = (sum(line.get(stat, 0) for stat in _MAIN_YARDS) for line in (shared, own))
    if theirs > 0 and ours > 0 and GIVEN_POINTS not in own:
        kept |= {s: v * ours / theirs for s, v in shared.items() if s.startswith(_SIDE_EFFECTS)}
    return kept
