"""A league's rules read back in a few lines, for the commissioner to check."""

from collections import Counter

from analytics.league.history import Season
from analytics.league.rules import Rules
from analytics.league.slots import slot_label
from analytics.words import count, listing

_RECEPTIONS = {0: "no PPR", 0.5: "half PPR", 1: "full PPR"}
_BONUSES = {"bonus_rec_te": "TE", "bonus_rec_rb": "RB", "bonus_rec_wr": "WR"}


def describe_rules(season: Season) -> list[str]:
    """Describe a season's size, lineup, scoring, playoffs and draft, in a line each."""
    rules = season.rules
    extras = [count(rules.divisions, "division")] if rules.divisions else []
    if rules.median_game:
        extras.append("an extra game against the median")
    if rules.best_ball:
        extras.append("best ball")
    budget = rules.faab_budget
    extras.append("waivers by priority" if budget is None else f"${budget} FAAB")
    lines = [
        f"{size_and_kind(rules)}; {listing(extras)}.",
        *lineup_and_scoring(rules),
        _playoffs(rules),
    ]
    for draft in season.drafts[:1]:
        style = f"{draft.style}{' rookie' if draft.rookies else ''} draft"
        reversal = draft.reversal_round and draft.style == "snake"
        detail = f", reversed in round {draft.reversal_round}" if reversal else ""
        state = {"pre_draft": "still to come", "drafting": "under way", "complete": "done"}
        rounds = count(draft.rounds, "round")
        lines.append(f"{draft.season} {style}: {rounds}{detail}, {state[draft.status]}.")
        lines += draft.caveats
    return [*lines, *season.caveats]


def size_and_kind(rules: Rules) -> str:
    """Describe a league in a phrase, such as "12 teams, keeper league with 2 keepers"."""
    keepers = f" with {count(rules.keepers, 'keeper')}" if rules.keepers else ""
    kind = "guillotine" if rules.guillotine else rules.kind
    return f"{rules.teams} teams, {kind} league{keepers}"


def lineup_and_scoring(rules: Rules) -> list[str]:
    """Describe the starting slots and the scoring, in a line each."""
    slots = Counter(map(slot_label, rules.slots))
    starters = ", ".join(slot if n == 1 else f"{n} {slot}" for slot, n in slots.items())
    return [f"Starters: {starters}; {rules.bench} on the bench.", f"Scoring: {_scoring(rules)}."]


def _scoring(rules: Rules) -> str:
    scoring = rules.scoring
    catch = scoring.get("rec", 0)
    parts = [
        _RECEPTIONS.get(catch, f"{catch:g} a catch"),
        *(f"{scoring[key]:+g} a {who} catch" for key, who in _BONUSES.items() if key in scoring),
        f"{scoring.get('pass_td', 0):g} a passing TD",
    ]
    named = {"rec", "pass_td", *_BONUSES}
    return listing([*parts, count(len(scoring.keys() - named), "more rule")])


def _playoffs(rules: Rules) -> str:
    playoffs, weeks = rules.playoffs, rules.weeks
    if rules.guillotine:
        return f"No games: each week's lowest score is out, until week {weeks[-1]}."
    if not playoffs.teams:
        return f"No playoffs: the season runs from week {weeks[0]} to {weeks[-1]}."
    reseeded = ", reseeded each round" if playoffs.reseed else ""
    return (
        f"Playoffs: {playoffs.teams} teams, weeks {playoffs.first_week} to {weeks[-1]}{reseeded}."
        f" First tiebreak: {rules.tiebreaks[0]}."
    )
