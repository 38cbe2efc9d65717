"""Which drafts a league has held, and what its coming ones will look like."""

from dataclasses import replace
from typing import Literal

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League

# Pick numbers mean different things in each, so each has its own curve. Keeper drafts are yearly.
DraftKind = Literal["yearly", "startup", "rookie"]

# How many seasons of a player's career a pick is credited with.
SEASONS_COUNTED: dict[DraftKind, int] = {"yearly": 1, "startup": 3, "rookie": 3}

_USUAL_ROOKIE_ROUNDS = 4


def kind_of(league: League, draft: Draft) -> DraftKind:
    """Tell whether a draft is a yearly, start-up or rookie draft."""
    if draft.rookies:
        return "rookie"
    held_in = next((s for s in league.seasons if s.year == draft.season), league.current)
    return "startup" if held_in.rules.kind == "dynasty" else "yearly"


def curve_key(draft: Draft) -> tuple[int, bool]:
    """Identify a draft among a league's: a start-up and a rookie draft may share a year."""
    return draft.season, draft.rookies


def held_drafts(league: League, kind: DraftKind) -> list[Draft]:
    """List each season's main finished draft of a kind, oldest first."""
    mains = (
        max(
            (d for d in season.drafts if d.status == "complete" and kind_of(league, d) == kind),
            key=lambda draft: len(draft.picks),
            default=None,
        )
        for season in league.seasons
    )
    return [draft for draft in mains if draft]


def next_draft(league: League) -> Draft:
    """Find the draft that is set up or under way, or else expect one like the last."""
    season = league.current
    unplayed = season.status != "complete" and not season.last_scored_week
    # A draft left open in a season that has since been played was abandoned.
    if (draft := season.open_draft) and (unplayed or draft.season > season.year):
        return draft
    undrafted = season.status == "pre_draft" and not season.drafts
    return _expected(league, season.year if undrafted else season.year + 1)


def draft_in(league: League, year: int) -> Draft:
    """Find a coming year's draft: the next one, or what a later one is expected to be."""
    coming = next_draft(league)
    return coming if year == coming.season else _expected(league, year)


def coming_drafts(league: League) -> dict[DraftKind, Draft]:
    """Find the first coming draft of each kind: a new dynasty league has two kinds ahead."""
    first = next_draft(league)
    return {kind_of(league, d): d for d in (draft_in(league, first.season + 1), first)}


def pick_number(draft: Draft | None, round_: int, team: int) -> int:
    """Find the overall number of a team's own pick in a round, or 0 if the order is unknown."""
    if draft is None:
        return 0
    columns = (column for column, owner in draft.order.items() if owner == team)
    return next((draft.number_of(round_, column) for column in columns), 0)


def require_picks(draft: Draft) -> Draft:
    """Return the draft, or raise if it is an auction and so has no picks."""
    if draft.style == "auction":
        raise InputError(
            f"This league's {draft.season} draft is an auction, so it has no picks to value."
        )
    return draft


def expected_keepers(league: League, draft: Draft) -> int:
    """How many of a draft's picks keepers will fill."""
    marked = sum(pick.keeper for pick in draft.picks)
    rules = league.current.rules
    if draft.status != "pre_draft" or kind_of(league, draft) != "yearly":
        return marked
    held = held_drafts(league, "yearly")
    last_time = sum(pick.keeper for pick in held[-1].picks) if held else 0
    # Nobody is kept into a league's first draft, so that one says nothing about the second.
    if len(held) == 1 and not last_time and rules.kind == "keeper":
        return max(marked, min(rules.keepers, draft.rounds - 1) * draft.teams)
    return max(marked, last_time)


def _expected(league: League, year: int) -> Draft:
    """Make up a year's draft on the pattern of the league's last one of its kind."""
    season = league.current
    rules = season.rules
    first_ever = year == season.year and len(league.seasons) == 1
    rookies = rules.kind == "dynasty" and not first_ever
    alike = [
        max(drafts, key=lambda draft: draft.size)
        for each in league.seasons
        if (drafts := [draft for draft in each.drafts if draft.rookies == rookies])
    ]
    if alike:
        model = alike[-1]
    elif rookies:
        rounds = max([_USUAL_ROOKIE_ROUNDS, *(pick.round for pick in season.traded_picks
                                              if pick.season > season.year)])  # fmt: skip
        model = Draft("", year, "linear", "pre_draft", rules.teams, rounds, rookies=True)
    else:
        model = Draft("", year, "snake", "pre_draft", rules.teams, rules.roster_size)
    return replace(
        model,
        id="",
        season=year,
        status="pre_draft",
        teams=rules.teams,
        order={},
        picks=(),
        starts=None,
    )
