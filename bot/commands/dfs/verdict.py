"""How lineups fared in simulated contests, in words and a picture."""

from collections.abc import Sequence

import numpy as np

from analytics.charts.contests import cashes_chart
from analytics.charts.outcomes import outcome_histogram
from analytics.dfs.arena import NoEdge, Verdict
from analytics.dfs.market import Market
from analytics.dfs.slate import Lineup
from analytics.words import chance, listing
from bot.replies.pictures import picture
from bot.replies.reply import Image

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


def verdict_picture(verdict: Verdict) -> Image:
    """Draw how many entries cash, or how one entry stands against the cash line."""
    outcomes = verdict.outcomes
    if outcomes.entries > 1:
        cashed = np.rint(outcomes.cashed).astype(int)
        alt = (
            f"How many of your {outcomes.entries} entries cash: {np.median(cashed):.0f} in the"
            f" middle simulation, and none in {chance(float(np.mean(cashed == 0)))}."
        )
        return picture("outcomes", alt, lambda: cashes_chart(cashed, outcomes.entries))
    return picture(
        "outcomes",
        f"Points against the cash line: above it in {chance(float(np.mean(verdict.margins > 0)))}"
        " of simulations.",
        lambda: outcome_histogram(
            verdict.margins,
            title="Your lineup against the cash line",
            ahead="Cashes",
            behind="Misses",
            x_label="Points above the last paid place",
        ),
    )
