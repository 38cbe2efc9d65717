"""/draft suggest."""

from analytics.draft.baseline import Suggestion, rank_by_need
from analytics.draft.pool import holdings
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.slots import slot_label
from analytics.words import count as counted
from bot.commands.context import Context
from bot.commands.projections import projected_points
from bot.reply import Reply, Table


def suggest(context: Context, count: int) -> Reply:
    context.refresh()
    season, team, players = context.league.current, context.find_my_team(), context.nfl.players()
    finished = season.status == "complete"
    draft = season.open_draft or (None if finished else next(iter(season.drafts), None))
    year = draft.season if draft else season.year + finished
    projected = projected_points(context.nfl, season.rules, year)
    held = holdings(season, draft)
    available = projected.points.keys() - held.taken
    if draft and draft.rookies and draft.status != "complete":
        available = {player for player in available if players[player].rookie_season == year}
    roster = held.by_team[team.id] if team else ()
    picks_left = season.rules.roster_size - len(roster)
    ranked = rank_by_need(season.rules, players, projected.points, available, roster, picks_left)
    if not ranked:
        raise InputError(
            f"I have no {year} projections for the players left."
            f" Try {context.spell('admin sync')} closer to the draft."
        )
    best = ranked[:count]
    first = f"{best[0].player.name} ({best[0].player.position})"
    if draft and draft.status == "complete":
        headline = f"The {year} draft is over; the best player left is {first}."
    else:
        headline = f"{first} is the best pick for {team.name if team else 'an empty roster'}."
    return Reply(
        headline,
        facts=_situation(context, season, draft, team),
        tables=[Table("Best available", [_row(suggestion) for suggestion in best])],
        notes=[projected.source, context.data_age()],
        data={
            "suggestions": [
                {"id": s.player.id, "name": s.player.name, "position": s.player.position}
                for s in best
            ]
        },
    )


def _situation(
    context: Context, season: Season, draft: Draft | None, team: Team | None
) -> list[str]:
    facts = [] if team else [f"For advice on your own roster: {context.link_hint}"]
    if draft is None:
        return [*facts, "The next draft is not set up yet, so no picks or keepers are counted."]
    owners = draft.owners(season.traded_picks)
    mine = [n for n in draft.open_numbers() if team and owners.get(n) == team.id]
    if mine and draft.status != "complete" and draft.style != "auction":
        facts.append(f"Your next pick is {draft.label(mine[0])}.")
    undecided = sum(not each.keepers for each in season.teams)
    if season.rules.keepers and draft.status == "pre_draft" and undecided:
        facts.append(f"Keepers are not yet chosen by {counted(undecided, 'team')}.")
    return facts


def _row(suggestion: Suggestion) -> tuple[str, ...]:
    player = suggestion.player
    return (
        f"{player.name} ({player.position})",
        f"{suggestion.over_replacement:+.0f} pts over replacement",
        f"starts at {slot_label(suggestion.fills)}" if suggestion.fills else "depth",
    )
