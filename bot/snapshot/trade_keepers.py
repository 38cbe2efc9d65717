"""The league's keepers as a trade weighs them: by the rules and worths of /keepers suggest."""

from analytics.draft.keeper_advice import PickValuer
from analytics.draft.pool import released, with_order
from analytics.league.keepers import hand_of
from analytics.picks.curve import Curve
from analytics.trades.keepers import Keepers
from analytics.trades.later import Careers
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import keeper_valuer
from bot.snapshot.keepers import keeper_costs, require_rules
from bot.snapshot.view import Snapshot


def keepers_of(snapshot: Snapshot, careers: Careers, curve: Curve, *, today: bool) -> Keepers:
    """An older trade than `today`'s never saw the projections that keepers are advised on."""
    # No team's secret declaration may play a part.
    public = snapshot.public()
    rules, costs = require_rules(public), keeper_costs(public) or {}
    season, draft = season_and_draft(public)
    lines, advised = snapshot.nfl.projections(draft.season), None
    if today and lines and any(lines.points(season.rules.scoring).values()):
        valuer = keeper_valuer(public, costs, season, with_order(season, draft), None)
        advised = valuer.worth if isinstance(valuer, PickValuer) else None
    return Keepers(
        careers,
        rules,
        draft,
        curve,
        costs,
        {team.id: hand_of(*released(season, draft, team.id), team.id) for team in season.teams},
        advised,
    )
