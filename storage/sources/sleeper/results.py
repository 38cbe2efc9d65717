"""Sleeper's own word on who won each game, and on who was chopped."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from analytics.league.history import Outcome, Season, TeamWeek
from analytics.league.nfl import weeks_in
from analytics.league.rules import Playoffs
from analytics.season.recap import round_of
from storage.sources.sleeper import shapes

# In a toilet bowl it is the loser who goes on, and whom the bracket calls the winner.
_TOILET_BOWL = 0

# By week and team: the outcome of its game, then of that against the median.
_Letters = dict[tuple[int, int], str]


def with_results(
    season: Season,
    found: shapes.SleeperLeague,
    rosters: Sequence[shapes.SleeperRoster],
    losers_bracket: Sequence[shapes.SleeperBracketGame],
) -> Season:
    """Add the results that the rosters' records and the losers' bracket name to the season."""
    if season.rules.guillotine:
        return _until_one_is_left(season)
    letters = _recorded(season, rosters)
    letters |= _consolation(season, losers_bracket, found.settings.playoff_type == _TOILET_BOWL)

    def named(entry: TeamWeek) -> TeamWeek:
        own = cast(list[Outcome | None], [*letters.get((entry.week, entry.team), ""), None, None])
        return replace(entry, outcome=own[0], median_outcome=own[1])

    # Until a season is over, the latest winner is the last season's.
    winner = found.metadata.get("latest_league_winner_roster_id")
    winners = [t.id for t in season.teams if str(t.id) == winner and season.status == "complete"]
    return replace(
        season,
        team_weeks=tuple(map(named, season.team_weeks)),
        named_champion=next(iter(winners), None),
    )


def _until_one_is_left(season: Season) -> Season:
    """A guillotine league has no games, and lasts a week for each team that is still to go."""
    chops = [team.eliminated for team in season.teams if team.eliminated is not None]
    scored = max([season.last_scored_week, *chops])
    spare = len(season.teams) - len(chops) - 1
    if spare < 1:
        last = max(chops, default=scored)
    elif season.status == "complete":
        last = scored
    else:
        last = max(scored, season.rules.first_week - 1) + spare
    last = min(max(last, season.rules.first_week), weeks_in(season.year))
    return replace(
        season,
        rules=replace(season.rules, playoffs=Playoffs(0, last + 1, ())),
        team_weeks=tuple(replace(e, game=None) for e in season.team_weeks if e.week <= last),
        bracket=(),
        last_scored_week=scored,
    )


def _recorded(season: Season, rosters: Sequence[shapes.SleeperRoster]) -> _Letters:
    """A roster's record spells out its regular season, such as WLW."""
    rules, letters = season.rules, _Letters()
    size = 1 + rules.median_game
    weeks = [week for week in rules.regular_weeks if week <= season.last_scored_week]
    games = {week: season.games(week) for week in weeks}
    for roster in rosters:
        record = str(roster.metadata.get("record") or "")
        # A record that contradicts the roster's own total is out of date.
        if record.count("W") != roster.settings.wins or not set(record) <= {*"WLT"}:
            continue
        spelt = [record[at : at + size] for at in range(0, len(record), size)]
        own = [w for w in weeks if any(e.team == roster.roster_id for g in games[w] for e in g)]
        if len(spelt) > len(own):
            # A league that joined in mid-season brought its earlier results along.
            spelt = spelt[rules.first_week - 1 :]
        letters |= {(week, roster.roster_id): each for week, each in zip(own, spelt, strict=False)}
    # Letters that give a game two winners are out of step with the weeks.
    for week, pairs in games.items():
        told = [sorted(letters.get((week, e.team), "?")[0] for e in pair) for pair in pairs]
        if any(pair not in (["L", "W"], ["T", "T"]) and "?" not in pair for pair in told):
            letters = {key: each for key, each in letters.items() if key[0] != week}
    return letters


def _consolation(
    season: Season, bracket: Sequence[shapes.SleeperBracketGame], is_toilet_bowl: bool
) -> _Letters:
    going_on, staying = "LW" if is_toilet_bowl else "WL"
    last_weeks = {round_of(season, week)[0]: week for week in season.rules.weeks}
    letters = _Letters()
    for game in bracket:
        if game.w is not None and game.r in last_weeks:
            for team in (game.t1, game.t2):
                if isinstance(team, int):
                    letters[last_weeks[game.r], team] = going_on if team == game.w else staying
    return letters
