"""From the store to the draft engine's inputs, for commands and backtests alike."""

from collections.abc import Mapping

from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.inputs import DraftInputs, DraftSources, prepare_draft, projected_points
from analytics.draft.keeper_advice import KeeperValuer, valuer_for
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League, Season
from analytics.league.nfl import weeks_in
from analytics.league.rules import Rules
from analytics.players.model import shipped_model
from bot.snapshot.keepers import keepers_are_final, require_rules
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore


def read_sources(nfl: NflStore, league: League, rules: Rules, year: int) -> DraftSources:
    """Read the projections, ADP, players and schedule for one year's draft."""
    lines, players, last_season = nfl.projections(year), nfl.players(), []
    _, unprojected = projected_points(lines, rules, players)
    if unprojected:
        weeks = range(1, weeks_in(year - 1) + 1)
        last_season = [stats for week in weeks if (stats := nfl.stats(year - 1, week))]
    models = shipped_model(), shipped_coefficients()
    return DraftSources(
        league, nfl.calendar(), players, nfl.games(year), lines, last_season, *models
    )


def draft_inputs(
    snapshot: Snapshot, season: Season, draft: Draft, team: int | None = None
) -> DraftInputs:
    """Prepare a draft for the engine, or raise an error if no player can be rated."""
    sources = read_sources(snapshot.nfl, snapshot.league, season.rules, draft.season)
    inputs = prepare_draft(sources, season, draft, team)
    if not inputs.prospects.points.any():
        raise _nothing_to_go_by(snapshot, draft)
    return inputs


def keeper_valuer(
    snapshot: Snapshot, costs: Mapping[str, int], season: Season, draft: Draft, mine: int | None
) -> KeeperValuer:
    """Price the coming draft for the team `mine`, or raise an error if no player can be rated."""
    sources = read_sources(snapshot.nfl, snapshot.league, season.rules, draft.season)
    rules, final = require_rules(snapshot), keepers_are_final(snapshot)
    if valuer := valuer_for(sources, rules, costs, season, draft, mine, final=final):
        return valuer
    raise _nothing_to_go_by(snapshot, draft)


def _nothing_to_go_by(snapshot: Snapshot, draft: Draft) -> InputError:
    return InputError(
        f"I have no {draft.season} projections or recent scores to go by."
        f" Try {snapshot.spell('admin sync')} closer to the draft."
    )
