"""What is expected of a league's season, whatever its platform."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isfinite

from analytics.league.history import Season, Team, TeamWeek
from analytics.league.nfl import Player
from storage.sources.checks.differences import Difference, unjoined
from storage.sources.replacing import was_rewound

_SCORED_BY_ALL = frozenset({"pass_yd", "pass_td", "rush_yd", "rush_td", "rec_yd", "rec_td", "rec"})
# No correction, and no week's luck, changes a league's best score by this factor.
_JUMP = 4
# A commissioner may settle a game by typing in scores such as 999, but hardly larger ones.
_EDITED_SCORES, _EDITED_JUMP = 2, 20
_FEWEST_ROWS = 10


def season_differences(
    new: Season, stored: Season | None, *, players: Mapping[str, Player]
) -> Iterator[Difference]:
    """Yield what is wrong with a season. Without `players`, its ids are not looked up.

    Leagues make their own rules, so points are judged only against the league's earlier ones.
    """
    if not new.rules.slots:
        yield Difference("it has no starting slots")
    if not _SCORED_BY_ALL.intersection(new.rules.scoring):
        yield Difference("it scores no yards, catches or touchdowns", may_be_real=True)
    if not all(isfinite(entry.points) for entry in new.team_weeks):
        yield Difference("some scores are not finite numbers")
    if players:
        held = [player for team in new.teams for player in team.players]
        yield from unjoined(held, players, "rostered players are in Sleeper's list", least=0.5)
    if new.status == "in_season":
        yield from _contradictions(new)
    if stored and new.status in ("in_season", "complete"):
        if not was_rewound(stored, new):
            yield from _losses(new, stored)
            yield from _score_changes(new, stored)
        elif not new.last_scored_week and _results(new.teams) >= _results(stored.teams) > 0:
            yield Difference("no week is scored, though teams keep their records", may_be_real=True)


def _contradictions(season: Season) -> Iterator[Difference]:
    """Yield what a season in play lacks, apart from feeds that are known to have failed."""
    has_begun = season.last_scored_week >= season.rules.first_week
    if has_begun and "rosters" not in season.missing and not _with_players(season):
        yield Difference("no team has players, in mid-season")
    picks = [pick for draft in season.drafts for pick in draft.picks]
    if len(picks) >= _FEWEST_ROWS and not any(pick.player for pick in picks):
        yield Difference("no draft pick has a player", may_be_real=True)
    if has_begun and season.team_weeks:
        if not any(entry.points for entry in season.team_weeks):
            yield Difference("every score of the season is zero", may_be_real=True)
        # A league that only adds up points has neither opponents nor records.
        has_games = not season.rules.guillotine and _results(season.teams) > 0
        if has_games and all(entry.game is None for entry in season.team_weeks):
            yield Difference("no team has an opponent in any week", may_be_real=True)
        if has_games:
            yield from _short_weeks(season)


def _short_weeks(season: Season) -> Iterator[Difference]:
    """Yield the scored weeks before the playoffs that lack more teams than a bye explains."""
    last, teams = min(season.last_scored_week, season.rules.playoffs.first_week - 1), season.teams
    for week, rows in _by_week(season).items():
        if week <= last and len(rows) < 0.75 * len(teams):
            text = f"week {week} has scores for {len(rows)} of {len(teams)} teams"
            yield Difference(text, may_be_real=True)


def _losses(new: Season, old: Season) -> Iterator[Difference]:
    """Yield what the stored season has, and the new one has lost all at once."""
    if old.status == "in_season" and new.status == "in_season":
        chopped = sum(team.eliminated is not None for team in new.teams)
        now, before = _with_players(new), min(_with_players(old), len(new.teams) - chopped)
        if 2 * now < before:
            # Before the first game, a commissioner may clear the rosters.
            may_be_real = now > 0 or not new.last_scored_week
            yield Difference(f"{now} teams have players ({before} had before)", may_be_real)
    counts: dict[str, Callable[[Season], float]] = {
        "no team has a win, loss or tie": lambda s: _results(s.teams),
        "no team has points for the season": lambda s: sum(t.points_for for t in s.teams),
    }
    if new.status == "in_season" and not new.rules.best_ball:
        counts["no team has starters"] = lambda s: sum(any(t.starters) for t in s.teams)
    if new.rules.guillotine:
        del counts["no team has a win, loss or tie"]
    for text, amount in counts.items():
        if amount(old) and not amount(new):
            yield Difference(f"{text} any more", may_be_real=True)
    had_players = {move.id for move in old.transactions if move.adds or move.drops}
    same = [move for move in new.transactions if move.id in had_players]
    if len(same) >= _FEWEST_ROWS and not any(move.adds or move.drops for move in same):
        yield Difference("no transaction moves a player any more", may_be_real=True)


def _score_changes(new: Season, old: Season) -> Iterator[Difference]:
    """Yield the weeks whose scores have changed by more than any correction could."""
    if new.rules.scoring != old.rules.scoring or new.rules.slots != old.rules.slots:
        return
    weeks, before = _by_week(new), _by_week(old)
    scored = {week: rows for week, rows in before.items() if week <= old.last_scored_week}
    changed = {week: rows for week, rows in weeks.items() if rows != before.get(week)}
    for what, best, judged in (
        ("score", _best_score, _best_unedited_score),
        ("player's score", _best_player, _best_player),
    ):
        record = max(map(judged, scored.values()), default=0) if changed else 0
        for week, rows in changed.items():
            now, was = judged(rows), scored.get(week, ())
            if record > 0 and (now > _JUMP * record or best(rows) > _EDITED_JUMP * record):
                expected = f"the season's was {max(map(best, scored.values())):g}"
            elif _JUMP * now < judged(was):
                expected = f"it was {best(was):g}"
            else:
                continue
            text = f"week {week}'s best {what} is {best(rows):g} ({expected})"
            yield Difference(text, may_be_real=True)
    for week in sorted(changed.keys() & scored.keys()):
        if old.games(week) and not new.games(week) and not new.rules.guillotine:
            yield Difference(f"no team has an opponent in week {week} any more", may_be_real=True)


def _by_week(season: Season) -> dict[int, list[TeamWeek]]:
    weeks: dict[int, list[TeamWeek]] = {}
    for entry in season.team_weeks:
        weeks.setdefault(entry.week, []).append(entry)
    return weeks


def _best_score(rows: Sequence[TeamWeek]) -> float:
    return max((entry.points for entry in rows), default=0)


def _best_unedited_score(rows: Sequence[TeamWeek]) -> float:
    """Find the best score below those that a commissioner may have typed in for one game."""
    scores = sorted((entry.points for entry in rows if entry.points), reverse=True)
    return min(scores[: _EDITED_SCORES + 1], default=0)


def _best_player(rows: Sequence[TeamWeek]) -> float:
    return max((max(entry.player_points.values(), default=0) for entry in rows), default=0)


def _with_players(season: Season) -> int:
    return sum(bool(team.players) for team in season.teams)


def _results(teams: Sequence[Team]) -> int:
    return sum(team.wins + team.losses + team.ties for team in teams)
