"""How lineups fared in simulated contests, in words and a picture."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analytics.charts.contests import cashes_chart
from analytics.charts.outcomes import outcome_histogram
from analytics.dfs.arena import NoEdge, Verdict
from analytics.dfs.contest import Contest
from analytics.dfs.market import Market
from analytics.dfs.pool import PlayerPool
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats
from analytics.words import chance, dollars, listing, with_article
from bot.replies.dfs_sources import pool_name
from bot.replies.pictures import picture
from bot.replies.reply import Image, Table

_MOST_USED = 6
_NO_EDGE: dict[NoEdge, str] = {
    "no independent projections": (
        "I have no projections of my own for these games, so I assume no edge. Lineups from poor"
        " projections do much worse."
    ),
    "single game": "No record shows an edge in single games, so I assume none.",
    "none on record": "Past contests like this show no edge for such lineups, so I assume none.",
}


def basis_facts(verdict: Verdict, market: Market, lineups: Sequence[Lineup]) -> list[str]:
    """Say what the chance rests on, where that is not just the projections that the reply names."""
    facts = [_NO_EDGE[verdict.no_edge]] if verdict.no_edge else []
    if market.independent is None or market.as_the_field_sees_it is market:
        return facts
    if not facts:
        facts.append(
            "I work out the chance from my own projections, so errors in yours are no edge."
        )
    used = sorted({index for lineup in lineups for index in lineup} - market.out - set(market.live))
    if absent := [market.slate.players[i].name for i in used if not market.independent[i]]:
        facts.append(f"I don't expect {listing(absent, most=4)} to play: check before kickoff.")
    return facts


def stake_facts(verdict: Verdict, contest: Contest) -> list[str]:
    """Say what is at stake, unless the contest is free."""
    if not contest.fee:
        return []
    stake, rake = dollars(verdict.outcomes.entries * contest.fee), contest.rake
    losing = with_article(chance(verdict.outcomes.loss_chance))
    site = f"keeps {rake:.0%} of" if rake >= 0 else f"adds {-rake:.0%} to"
    return [f"You stake {stake}, with {losing} chance of losing money. The site {site} all fees."]


def exposure_table(
    pool: PlayerPool, owned: Floats, lineups: Sequence[Lineup]
) -> tuple[Table, list[dict[str, object]]]:
    """Set the asker's most used players beside the field's shares, as a table and for JSON."""
    players, number = pool.slate.players, len(lineups)
    uses = Counter(index for lineup in lineups for index in lineup).most_common()
    data: list[dict[str, object]] = [
        {
            "id": players[index].id,
            "name": players[index].name,
            "yours": round(used / number, 4),
            "field": round(float(owned[index]), 4),
        }
        for index, used in uses
    ]
    if number == 1:
        ranked = sorted(lineups[0], key=lambda index: -owned[index])
        rows = [(pool_name(pool, index), chance(owned[index])) for index in ranked]
        return Table("How much of the field has him", rows, ["Player", "Owned"], 0), data
    most = [(pool_name(pool, i), f"{n / number:.0%}", chance(owned[i])) for i, n in uses]
    return Table("Most used", most[:_MOST_USED], ["Player", "You", "Field"], 0), data


def verdict_picture(verdict: Verdict) -> Image:
    """Draw how many entries cash, or how one entry stands against the cash line."""
    outcomes = verdict.outcomes
    if outcomes.entries > 1:
        cashed = np.rint(outcomes.cashed).astype(int)
        alt = (
            f"How many of your {outcomes.entries} entries cash: {np.median(cashed):.0f} in the"
            f" middle simulation, and none in {chance(float(np.mean(cashed == 0)))}."
        )
        return picture("outcomes", alt, cashes_chart, cashed, outcomes.entries)
    return picture(
        "outcomes",
        f"Points against the cash line: above it in {chance(float(np.mean(verdict.margins > 0)))}"
        " of simulations.",
        outcome_histogram,
        verdict.margins,
        title="Your lineup against the cash line",
        ahead="Cashes",
        behind="Misses",
        x_label="Points above the last paid place",
    )
