"""Wording of playoff rounds, champions and records, which commands and posts share."""

from analytics.history.games import finalists
from analytics.history.records import Mark, RecordKind
from analytics.league.history import Season
from analytics.league.rules import Rules

RECORD_NAMES: dict[RecordKind, str] = {
    "high score": "Highest score",
    "low score": "Lowest score",
    "blowout": "Biggest blowout",
    "closest game": "Closest game",
    "best in a loss": "Most points in a loss",
    "winning streak": "Longest winning streak",
    "losing streak": "Longest losing streak",
    "season points": "Most points in a season",
}


def round_name(rules: Rules, round_: int) -> str:
    """Name a playoff round, counted from 1, as it stands after "the"."""
    rounds_after = len(rules.playoffs.round_weeks) - round_
    return {0: "final", 1: "semifinals", 2: "quarterfinals"}.get(rounds_after, "opening round")


def season_verdict(season: Season) -> str:
    """Say who won a finished season, or that the platform does not tell."""
    champion, runner_up = finalists(season)
    if champion is None:
        return f"The {season.year} season is over, but I have no record of who won it."
    beaten = ""
    if runner_up and season.rules.playoffs.teams:
        beaten = f", beating {runner_up.name}"
    return f"{champion.name} won the {season.year} title{beaten}."


def mark_figure(mark: Mark) -> str:
    """Write a record's figure: "187.42", "by 0.04" or "9 games"."""
    if mark.kind in ("winning streak", "losing streak"):
        return f"{mark.figure:.0f} games"
    if mark.kind in ("blowout", "closest game"):
        return f"by {mark.figure:.2f}"
    return f"{mark.figure:,.2f}"
