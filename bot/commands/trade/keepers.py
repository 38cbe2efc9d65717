"""The league's keepers as a trade weighs them: by the rules and worths of /keepers suggest."""

from dataclasses import replace

from analytics.draft.pool import with_order
from analytics.league.history import Team
from analytics.league.keepers import hand_of
from analytics.picks.curve import Curve
from analytics.trades.keepers import Keepers
from analytics.trades.later import Careers
from bot.commands.context import Context
from bot.commands.draft.state import season_and_draft
from bot.commands.keepers.declare import released
from bot.commands.keepers.market import market_for
from bot.commands.keepers.rules import keeper_costs, require_rules


def keepers_of(context: Context, careers: Careers, curve: Curve, *, today: bool) -> Keepers:
    """An older trade than `today`'s never saw the projections that keepers are advised on."""
    # Asking as nobody, so that no team's secret declaration plays a part.
    public = Context(context.app, replace(context.caller, member="", team=None), context.progress)
    public.entry = context.entry
    rules, costs = require_rules(public), keeper_costs(public) or {}
    season, draft = season_and_draft(public)
    lines, advised = context.nfl.projections(draft.season), None
    if today and lines and any(lines.points(season.rules.scoring).values()):
        market = market_for(public, rules, costs, season, with_order(season, draft), Team(0, ""))
        advised = market.worth if hasattr(market, "worth") else None
    return Keepers(
        careers,
        rules,
        draft,
        curve,
        costs,
        {team.id: hand_of(*released(season, draft, team.id), team.id) for team in season.teams},
        advised,
    )
