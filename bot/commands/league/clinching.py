"""How /league standings words what clinches or ends a season."""

from collections.abc import Sequence

from analytics.season.clinching import Fate, Scenario, Way
from analytics.words import listing
from bot.replies.reply import Table

_SETTLED: dict[Fate, str] = {"bye": "Clinched a bye", "in": "Clinched a spot", "out": "Eliminated"}
_OPEN: dict[Fate, str] = {"bye": "Gets a bye", "in": "In", "out": "Out"}


def settled_facts(found: Sequence[Scenario]) -> list[str]:
    """Name the teams that have clinched a bye or a place, and those that are out."""
    names = {
        fate: [s.team.name for s in found if s.fate == fate and not s.ways] for fate in _SETTLED
    }
    return [f"{_SETTLED[fate]}: {listing(teams)}." for fate, teams in names.items() if teams]


def stakes_table(found: Sequence[Scenario], week: int) -> list[Table]:
    """List what this week can settle for each team, or return no table if nothing."""
    lines: dict[int, list[Scenario]] = {}
    for scenario in found:
        if scenario.ways:
            lines.setdefault(scenario.team.id, []).append(scenario)
    rows = [[own[0].team.name, " ".join(map(scenario_words, own))] for own in lines.values()]
    return [Table(f"At stake in week {week}", rows)] if rows else []


def scenario_words(scenario: Scenario) -> str:
    """Word a scenario without its team: "In with a win, or if Lima loses."."""
    if not scenario.ways:
        return f"{_SETTLED[scenario.fate]}."
    ways = (_way(way, is_bad=scenario.fate == "out") for way in scenario.ways)
    return f"{_OPEN[scenario.fate]} {', or '.join(ways)}."


def _way(way: Way, *, is_bad: bool) -> str:
    result, median = ("a loss", "under") if is_bad else ("a win", "over")
    own, parts = [], []
    if way.own_game:
        own.append(result)
    if way.own_median:
        own.append(f"a score {median} the median")
    if own:
        parts.append(f"with {listing(own)}")
    if way.others:
        verb = "win" if is_bad else "lose"
        verb = f"{verb}s" if len(way.others) == 1 else f"both {verb}"
        parts.append(f"if {listing([team.name for team in way.others])} {verb}")
    return " ".join(parts) or "whatever happens"
