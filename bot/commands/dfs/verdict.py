"""How lineups fared in simulated contests, in words and a picture."""

import numpy as np

from analytics.charts.contests import cashes_chart
from analytics.charts.outcomes import outcome_histogram
from analytics.dfs.arena import NoEdge, Verdict
from analytics.words import chance
from bot.commands.pictures import picture
from bot.reply import Image

_NO_EDGE: dict[NoEdge, str] = {
    "no independent projections": (
        "I have no projections of my own for these games to check yours against, so I assume no"
        " edge. Poor projections do much worse."
    ),
    "single game": "No record shows an edge in single games, so I assume none.",
    "none on record": "Past contests of this kind show no edge for anyone, so I assume none.",
}


def basis_fact(verdict: Verdict, source: str) -> list[str]:
    """Say what the chance rests on, unless that is just the projections the reply names."""
    if verdict.no_edge:
        return [_NO_EDGE[verdict.no_edge]]
    if source == "store":
        return []
    return ["The chance rests on my own projections, so errors in yours can't pass for an edge."]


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
