"""Which of Sleeper's lists of average draft position suits a league, and its ranks."""

from collections.abc import Iterable, Mapping
from datetime import date

from analytics.league.market import RankList
from analytics.league.rules import Rules
from analytics.league.scoring import StatLines
from analytics.league.slots import started_positions

# A list with under this share of the longest one's players holds only strays.
_FULL_ENOUGH = 0.1


def choose_adp(
    lines: StatLines | None, rules: Rules, *, dynasty: bool
) -> tuple[str, dict[str, float]]:
    """Choose the ADP list that is nearest to a league's format, and return its name and picks."""
    reception = rules.scoring.get("rec", 0)
    worths = {"ppr": 1.0, "half_ppr": 0.5, "std": 0.0}
    formats = sorted(worths, key=lambda name: abs(worths[name] - reception))
    two_quarterbacks = sum(slot in ("QB", "SUPER_FLEX") for slot in rules.slots) > 1
    if two_quarterbacks:
        formats.insert(0, "2qb")
    special = [f"dynasty_{name}" for name in formats if dynasty]
    if "LB" in started_positions(rules.slots):
        special.append("idp" if two_quarterbacks else "idp_1qb")
    lists = {name: lines.column(f"adp_{name}") for name in (*special, *formats) if lines}
    longest = max(map(len, lists.values()), default=0)
    for name, adp in lists.items():
        if len(adp) > _FULL_ENOUGH * longest:
            return name, adp
    return "", {}


def adp_ranks(adp: Mapping[str, float], players: Iterable[str], day: date) -> RankList:
    """Rank players by ADP, with those whom nobody drafts tied for last.

    Left unranked, a player whose projection has missed bad news would look like a steal.
    """
    undrafted = dict.fromkeys(players, max(adp.values(), default=0) + 1)
    return RankList("Sleeper's ADP", day, undrafted | dict(adp))
