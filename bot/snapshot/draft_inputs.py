"""From the store to the draft engine's inputs, for commands and backtests alike."""

from collections.abc import Iterable, Mapping

from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.inputs import DraftInputs, DraftSources, prepare_draft
from analytics.draft.keeper_advice import (
    KeeperValue,
    KeeperValuer,
    auction_valuer,
    pick_valuer,
)
from analytics.draft.pool import released
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.player_news import with_releases
from analytics.value.values import Values
from bot.snapshot.curves import find_curve
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import keeper_costs, keepers_are_final, require_rules
from bot.snapshot.past import rewound
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot


def draft_inputs(
    snapshot: Snapshot,
    season: Season,
    draft: Draft,
    team: int | None = None,
    values: Values | None = None,
) -> DraftInputs:
    """Prepare a draft for the engine, by default on today's values, or raise if there are none."""
    sources = _sources(snapshot, draft, values or league_values(snapshot))
    return prepare_draft(sources, season, draft, team)


def opening_values(snapshot: Snapshot, fresh: Season) -> Values:
    """Value players as of the eve of a `fresh_season` that has since begun."""
    return league_values(rewound(snapshot, fresh, unseen=[fresh.rules.first_week]))


def keeper_valuer(
    snapshot: Snapshot, costs: Mapping[str, int], season: Season, draft: Draft, mine: int | None
) -> KeeperValuer:
    """Price the coming draft for the team `mine`, or raise an error if no player has a value."""
    rules, sources = require_rules(snapshot), _sources(snapshot, draft, league_values(snapshot))
    if draft.style == "auction":
        final = keepers_are_final(snapshot)
        return auction_valuer(sources, rules, costs, season, draft, mine, final=final)
    return pick_valuer(sources.values, find_curve(snapshot, draft).curve, rules, season, draft)


def keeper_gains(snapshot: Snapshot, team: int, players: Iterable[str]) -> dict[str, KeeperValue]:
    """Find what a team would gain by keeping each of these players whom it could pay a pick for."""
    costs = keeper_costs(snapshot) or {}
    owed = {player: costs[player] for player in players if player in costs}
    if not owed:
        return {}
    season, draft = released(*season_and_draft(snapshot), team)
    return keeper_valuer(snapshot, costs, season, draft, team).each(team, owed)


def _sources(snapshot: Snapshot, draft: Draft, values: Values) -> DraftSources:
    if not any(outlook.level for outlook in values.state.outlooks.values()):
        raise InputError(
            f"I have no {draft.season} projections or recent scores to go by."
            f" Try {snapshot.spell('admin sync')} closer to the draft."
        )
    games, lines = snapshot.nfl.games(draft.season), snapshot.nfl.projections(draft.season)
    calendar, cut = snapshot.nfl.calendar(), frozenset[str]()
    if lines and calendar and calendar.season == draft.season > values.state.season.year:
        players = with_releases(snapshot.nfl.players(), lines.teams)
        cut = frozenset(player.id for player in players.values() if player.released)
    return DraftSources(snapshot.league, values, games, lines, shipped_coefficients(), cut)
