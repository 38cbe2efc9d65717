"""What is expected of a week's stats, and of a week's or a season's projections."""

from collections.abc import Iterator, Mapping

import numpy as np

from analytics.league.nfl import WHOLE_SEASON, Calendar, Player, games_in
from analytics.league.scoring import StatLines
from storage.sources.checks.differences import Difference, lacking, unjoined

# The range of a whole week's best figure. The top is about twice the NFL's record.
_BEST_PLAYED = {
    "pass_yd": (150, 1100),
    "rush_yd": (50, 600),
    "rec_yd": (60, 700),
    "rec": (4, 60),
    "pass_td": (0.5, 15),
    "rush_td": (0.5, 9),
    "rec_td": (0.5, 9),
    "xpm": (1, 20),
    "sack": (1, 25),
    "int": (0, 15),
    "pass_int": (0, 15),
    "fum_lost": (0, 9),
    "fgm": (0, 16),
    "pts_allow": (10, 140),
    "idp_tkl": (4, 55),
}
# The same for projections, a game.
_BEST_PROJECTED = {
    "pass_yd": (120, 600),
    "rush_yd": (30, 300),
    "rec_yd": (35, 300),
    "rec": (2.5, 25),
    "pass_td": (0.7, 6),
    "rush_td": (0.2, 3),
    "rec_td": (0.2, 3),
    "xpm": (1, 8),
    "sack": (0.5, 10),
    "int": (0, 5),
    "pass_int": (0, 4),
    "fum_lost": (0, 2),
}
_YARDS_AND_CATCHES = ("pass_yd", "rush_yd", "rec_yd", "rec")
_TOUCHDOWNS = ("pass_td", "rush_td", "rec_td")
# Leagues score these too. At least four players had each, in every week of 2023 to 2025.
_IN_EVERY_WEEK = (
    *("pass_att", "pass_cmp", "rush_att", "rec_tgt"),
    *("pass_fd", "rush_fd", "rec_fd", "bonus_rec_te"),
    *("fgm_20_29", "fgm_30_39", "fgm_40_49", "yds_allow", "ff", "fum_rec"),
    *("idp_tkl_solo", "idp_tkl_ast", "idp_sack", "idp_int", "idp_pass_def"),
)
_MAIN_ADP = ("adp_ppr", "adp_half_ppr", "adp_std")
# Players who pass, run or catch: about 20 a game, and 235 to 310 in the weeks of 2019 to 2025.
_TWO_GAMES, _FEWEST_IN_A_WEEK, _MOST_GAMES = 40, 100, 220
_FEWEST_DRAFTED, _LATEST_FIRST_PICK = 50, 8


def stats_differences(
    new: StatLines,
    stored: StatLines | None,
    *,
    period: tuple[int, int],
    calendar: Calendar,
    players: Mapping[str, Player],
) -> Iterator[Difference]:
    """Yield what is wrong with a week's stats. A week that is not over may have any part."""
    season = period[0]
    # Sleeper need not keep the stats or the players of long ago.
    is_recent = season >= calendar.season - 1
    is_over = period < (calendar.season, calendar.week + (calendar.phase == "post"))
    active, best = ball_carriers(new), _best(new)
    # Sleeper's own points show that games were played, whatever their stats are now called.
    played = max(len(active), len(new.column("pts_ppr")) // 2)
    # On a Tuesday the calendar still names the week just played.
    is_whole = len(active) >= _MOST_GAMES or (is_over and played >= _FEWEST_IN_A_WEEK)
    if is_over and is_recent and not is_whole:
        yield _too_few(len(active))
    elif stored and 2 * len(active) < len(before := ball_carriers(stored)):
        yield Difference(f"{len(active)} players have yards or catches ({len(before)} had before)")
    if is_whole:
        yield from lacking([s for s in (*_YARDS_AND_CATCHES, *_TOUCHDOWNS) if s not in best])
        further: tuple[str, ...] = ("xpm", "sack", "int")
        if "pts_ppr" in best and is_recent:
            further += ("pass_int", "fum_lost", "fgm", "pts_allow", "idp_tkl")
            # While games are on, Sleeper may not have worked these out yet.
            if is_over:
                further += _IN_EVERY_WEEK
        yield from lacking([stat for stat in further if stat not in best], may_be_real=True)
    elif played >= _TWO_GAMES:
        yield from lacking([stat for stat in _YARDS_AND_CATCHES if stat not in best])
    yield from _out_of_range(best, _BEST_PLAYED, 1, is_whole=is_whole)
    if is_recent and players:
        yield from unjoined(active, players, "ids are in the list of players")


def projections_differences(
    new: StatLines,
    stored: StatLines | None,
    *,
    period: tuple[int, int],
    calendar: Calendar,
    players: Mapping[str, Player],
) -> Iterator[Difference]:
    """Yield what is wrong with projections. Only those of the present must have been made."""
    season, week = period
    is_current = season == calendar.season and calendar.phase in ("pre", "regular")
    is_due = is_current and week in (WHOLE_SEASON, calendar.week)
    active, best = ball_carriers(new), _best(new)
    is_whole = max(len(active), len(new.column("pts_ppr")) // 2) >= _FEWEST_IN_A_WEEK
    before = len(ball_carriers(stored)) if stored else 0
    if not is_whole and (is_due or before >= _FEWEST_IN_A_WEEK):
        yield _too_few(len(active))
    elif 2 * len(active) < before:
        text = f"{len(active)} players have yards or catches ({before} had before)"
        yield Difference(text, may_be_real=True)
    if is_whole:
        yield from lacking([s for s in (*_YARDS_AND_CATCHES, *_TOUCHDOWNS) if s not in best])
        # Kickers and defences. Other holes are filled in from the stats that did come.
        gone = [s for s in ("xpm", "sack") if stored and s in stored.stats and s not in best]
        yield from lacking(gone, may_be_real=True)
    yield from _out_of_range(best, _BEST_PROJECTED, games_in(season, week), is_whole=is_whole)
    if week == WHOLE_SEASON and is_whole:
        yield from _adp_differences(new, is_due=is_due)
    if season >= calendar.season - 1 and players:
        yield from unjoined(active, players, "ids are in the list of players")
        teams = {player.team or "" for player in players.values()}
        yield from unjoined([*new.teams.values()], teams, "rows name a team that players have")


def ball_carriers(lines: StatLines) -> list[str]:
    """List the players who have yards or catches. Most other rows hold next to nothing."""
    columns = [lines.stats.index(stat) for stat in _YARDS_AND_CATCHES if stat in lines.stats]
    rows = np.unique(lines.rows[np.isin(lines.columns, columns)])
    return [lines.players[row] for row in rows.tolist()]


def _best(lines: StatLines) -> dict[str, float]:
    """Find each stat's figure that is furthest from zero, or one that is no number."""
    high, low = np.zeros((2, len(lines.stats)), np.float32)
    with np.errstate(invalid="ignore"):
        np.maximum.at(high, lines.columns, lines.values)
        np.minimum.at(low, lines.columns, lines.values)
    return dict(zip(lines.stats, np.where(-low > high, low, high).tolist(), strict=True))


def _too_few(active: int) -> Difference:
    return Difference(
        f"{active} players have yards or catches (expected {_FEWEST_IN_A_WEEK} or more)"
    )


def _out_of_range(
    best: Mapping[str, float],
    ranges: Mapping[str, tuple[float, float]],
    games: int,
    *,
    is_whole: bool,
) -> Iterator[Difference]:
    if not np.isfinite([*best.values()]).all():
        yield Difference("some figures are not finite numbers")
        return
    for stat, (low, high) in ranges.items():
        # After a game's first play, the best figure can be a loss.
        least = low if is_whole else -high
        if stat in best and not games * least <= best[stat] <= games * high:
            expected = f"{games * low:g} to {games * high:g}"
            yield Difference(f"the top {stat} is {best[stat]:.5g} (expected {expected})")


def _adp_differences(lines: StatLines, *, is_due: bool) -> Iterator[Difference]:
    lists = {stat: picks for stat in _MAIN_ADP if (picks := [*lines.column(stat).values()])}
    if is_due and not lists:
        yield from lacking(_MAIN_ADP, may_be_real=True)
    for stat, picks in lists.items():
        first, last = min(picks), max(picks)
        if len(picks) >= _FEWEST_DRAFTED and not 1 <= first <= _LATEST_FIRST_PICK < last:
            expected = "from about 1 to 100 or more"
            yield Difference(f"{stat} runs from {first:.4g} to {last:.4g} (expected {expected})")
