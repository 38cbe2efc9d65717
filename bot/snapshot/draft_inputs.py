"""From the store to the draft engine's inputs, for commands and backtests alike."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from analytics.draft.agent import Advice, advice_for
from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.inputs import DraftInputs, DraftSources, prepare_draft, prospects_for
from analytics.draft.keeper_advice import (
    KeeperValuer,
    PickValuer,
    auction_valuer,
    draft_worth,
)
from analytics.draft.keepers import DraftWorth
from analytics.draft.pool import released
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.legal import Situation
from analytics.league.player_news import with_releases
from analytics.value.values import Values
from bot.snapshot.curves import find_curve
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import (
    has_secret_keepers,
    keepers_are_final,
    require_rules,
    rounds_or_dollars,
)
from bot.snapshot.past import rewound
from bot.snapshot.shared import once_per_revision
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot

# As many players as /draft suggest lists unless told otherwise.
USUAL_CHOICES = 5


def draft_inputs(
    snapshot: Snapshot, season: Season, draft: Draft, values: Values | None = None
) -> DraftInputs:
    """Prepare a draft for the engine, by default on today's values, or raise if there are none."""
    sources = _sources(snapshot, draft, values or league_values(snapshot))
    return prepare_draft(sources, season, draft)


def present_draft(snapshot: Snapshot, team: int | None) -> DraftInputs:
    """Prepare the draft that is set up; else, in season, this year's; else one like the last.

    `team` is whose advice it is for, which matters only until the order is drawn.
    """
    season, draft = _present(snapshot)
    inputs = prepare_draft(_present_sources(snapshot), season, draft, team)
    if not (inputs.prospects.points + inputs.prospects.worth)[inputs.board.available].any():
        raise InputError(
            f"I have nothing to go by for the {'rookies' if draft.rookies else 'players'} left in"
            f" the {draft.season} draft. Try {snapshot.spell('admin sync')} closer to it."
        )
    return inputs


def pick_advice(snapshot: Snapshot, viewer: int | None, team: int, count: int) -> Advice:
    """Advise a team on its next pick, in the draft that `present_draft` gives the `viewer` team."""
    if has_secret_keepers(snapshot):
        return _advice(snapshot, viewer, team, count)
    return _shared_advice(snapshot, viewer, team, count)


def opening_values(snapshot: Snapshot, fresh: Season) -> Values:
    """Value players as of the eve of a `fresh_season` that has since begun."""
    return league_values(rewound(snapshot, fresh, unseen=[fresh.rules.first_week]))


def keeper_valuer(
    snapshot: Snapshot, costs: Mapping[str, int], season: Season, draft: Draft, mine: int | None
) -> KeeperValuer:
    """Price the coming draft for the team `mine`, or raise an error if no player has a value."""
    rules = require_rules(snapshot)
    if draft.style == "auction":
        sources, final = _coming_sources(snapshot), keepers_are_final(snapshot)
        return auction_valuer(sources, rules, costs, season, draft, mine, final=final)
    worth, players = _coming_worth(snapshot), league_values(snapshot).state.players
    return PickValuer(Situation.before(draft, season, players), rules, draft, worth)


def keeper_gains(snapshot: Snapshot, team: int, players: Iterable[str]) -> dict[str, float]:
    """Find the points that a team would gain by keeping each of these players whom it may keep."""
    season, draft = released(*season_and_draft(snapshot), team)
    costs = rounds_or_dollars(snapshot, draft) or {}
    owed = {player: costs[player] for player in players if player in costs}
    if not owed:
        return {}
    valuer = keeper_valuer(snapshot, costs, season, draft, team)
    return {p: valuer.points(kept.surplus) for p, kept in valuer.each(team, owed).items()}


def _present(snapshot: Snapshot) -> tuple[Season, Draft]:
    season, draft = season_and_draft(snapshot)
    if draft not in season.drafts and season.status != "complete":
        draft = next((each for each in season.drafts if each.status == "complete"), draft)
    return season, draft


def _advice(snapshot: Snapshot, viewer: int | None, team: int, count: int) -> Advice:
    inputs = present_draft(snapshot, viewer)
    return advice_for(inputs.prospects, inputs.board, inputs.room, inputs.board.row[team], count)


_shared_advice = once_per_revision(_advice)


@once_per_revision
def _present_sources(snapshot: Snapshot) -> DraftSources:
    return _with_prospects(snapshot, *_present(snapshot))


@once_per_revision
def _coming_sources(snapshot: Snapshot) -> DraftSources:
    season, draft = season_and_draft(snapshot)
    if draft == _present(snapshot)[1]:
        return _present_sources(snapshot)
    return _with_prospects(snapshot, season, draft)


@once_per_revision
def _coming_worth(snapshot: Snapshot) -> DraftWorth:
    _, draft = season_and_draft(snapshot)
    sources = _sources(snapshot, draft, league_values(snapshot))
    return draft_worth(sources.values, find_curve(snapshot, draft).curve, draft)


def _with_prospects(snapshot: Snapshot, season: Season, draft: Draft) -> DraftSources:
    sources = _sources(snapshot, draft, league_values(snapshot))
    return replace(sources, prospects=prospects_for(sources, season, draft))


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
