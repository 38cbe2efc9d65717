"""/draft pick and /draft undo."""

from dataclasses import replace

from analytics.draft.merging import on_the_clock
from analytics.draft.pool import holdings
from analytics.errors import InputError
from analytics.league.draft import Draft, Pick
from analytics.league.draft_record import DraftRecord, Setup
from analytics.league.history import Season, Team
from analytics.league.names import NameIndex, suggestion
from analytics.league.nfl import Player
from analytics.league.slots import started_positions
from analytics.league.team_names import find_team
from analytics.picks.drafts import next_draft
from bot.commands.context import Context
from bot.commands.draft.setup import clock_data, start, whose_turn
from bot.replies.draft_words import named
from bot.replies.reply import Reply
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import draft_record
from bot.snapshot.player_names import name_index
from storage.store.draft_records import save_record

_PASSES = ("nobody", "pass", "skip")


def pick(context: Context, player: str, price: int | None, buyer: str | None) -> Reply:
    """Record a pick by hand for the team on the clock, or a purchase in an auction."""
    context.refresh()
    with context.store.writing():
        season, draft = _under_way(context)
        if draft.style == "auction":
            number, team = draft.open_numbers()[0], _buyer(context, season, draft, buyer, price)
        elif buyer or price is not None:
            raise InputError("Only an auction has prices and buyers. Give just the player.")
        else:
            number, team = _turn(context, season, draft)
        made, verb = Pick(number, team.id, None, price=price), "passes"
        if player.casefold() not in _PASSES:
            found = _available(context, season, draft, team, player)
            made = replace(made, player=found.id, name=found.name, position=found.position)
            made, verb = replace(made, keeper=found.id in team.keepers), f"takes {named(found)}"
        listed = next_draft(context.league)
        record = draft_record(context.snapshot) or DraftRecord()
        placed = tuple(p for p in draft.picks if p.keeper and p not in record.picks)
        record = replace(record, picks=(*record.picks, made), keepers=placed)
        save_record(context.store, context.entry.id, listed, record)
        context.forget_snapshot()
    how = f"for ${price}" if draft.style == "auction" else f"at {draft.label(number)}"
    return Reply(
        f"{team.name} {verb} {how}.",
        title=f"{draft.season} draft",
        tone="info",
        avatar=team.avatar,
        facts=[whose_turn(context)],
        data={"pick": number, "team": team.id, "id": made.player} | clock_data(context),
    )


def undo(context: Context) -> Reply:
    """Take back the last pick that was recorded by hand."""
    context.refresh()
    with context.store.writing():
        listed = next_draft(context.league)
        record = draft_record(context.snapshot) or DraftRecord()
        if not (picks := record.ahead_of(listed)):
            raise InputError(
                "No pick recorded by hand is left to take back. One that was made on the platform"
                " has to be undone there."
            )
        last, (season, draft) = picks[-1], season_and_draft(context.snapshot)
        team = next((each.name for each in season.teams if each.id == last.team), "Another team")
        if not context.caller.is_admin and context.my_team().id != last.team:
            raise InputError(f"{team} made the last pick, so only it or an admin can take it back.")
        save_record(context.store, context.entry.id, listed, replace(record, picks=picks[:-1]))
        where = "" if draft.style == "auction" else f" at {draft.label(last.number)}"
        headline = f"Took back {last.name or 'the pass'}{where}, for {team}."
        context.record(headline)
    return Reply(headline, facts=[whose_turn(context)], data=clock_data(context))


def complete_available(context: Context, typed: str) -> list[str]:
    """Suggest undrafted players who fit what is typed, the best first."""
    season, draft = season_and_draft(context.snapshot)
    taken, lines = holdings(season, draft).taken, context.nfl.projections(draft.season)
    points = lines.points(season.rules.scoring) if lines else {}
    pool = (p for p in _draftable(context) if p.id not in taken and (p.team or p.id in points))
    fitting = NameIndex(pool, lambda player: points.get(player.id, 0)).like(typed)
    return [suggestion(player) for player in fitting[:25]]


def _under_way(context: Context) -> tuple[Season, Draft]:
    """Return the running draft, starting it for an admin if the platform has it ready."""
    season, draft = season_and_draft(context.snapshot)
    # The feed may stall before it says that the draft has begun.
    if draft.status == "pre_draft" and draft.id and draft.order and context.caller.is_admin:
        start(context, Setup.of(draft))
        season, draft = season_and_draft(context.snapshot)
    if draft.status == "pre_draft":
        who = "Start one" if context.caller.is_admin else "The commissioner can start one"
        raise InputError(f"No draft is under way. {who} with {context.spell('admin draft')}.")
    if not draft.open_numbers():
        raise InputError(f"Every pick of the {draft.season} draft is made.")
    return season, draft


def _turn(context: Context, season: Season, draft: Draft) -> tuple[int, Team]:
    """Return the next pick's number and team, if the caller may make it."""
    turn = on_the_clock(season, draft)
    if turn is None:
        raise InputError(f"I don't know whose pick this is. Try {context.spell('admin sync')}.")
    if not context.caller.is_admin and context.my_team().id != turn[1].id:
        raise InputError(f"{turn[1].name} is on the clock, so only it or an admin can pick.")
    return turn


def _buyer(
    context: Context, season: Season, draft: Draft, buyer: str | None, price: int | None
) -> Team:
    """Return the team that won a player, if the caller may record it and it can pay."""
    if price is None:
        raise InputError("This is an auction. Add the price that was paid.")
    if buyer is None and context.caller.is_admin and not context.find_my_team():
        raise InputError("This is an auction. Add the buyer: the team that won him.")
    team = find_team(season.teams, buyer) if buyer else season.team(context.my_team().id)
    if not context.caller.is_admin and context.my_team().id != team.id:
        raise InputError(f"Only {team.name} or an admin can record what it buys.")
    paid = [each.price or 0 for each in draft.picks if each.team == team.id]
    if len(paid) >= draft.rounds:
        raise InputError(f"{team.name} has filled its roster. Check the buyer.")
    if draft.budget and price > draft.budget - sum(paid):
        raise InputError(f"{team.name} has only ${draft.budget - sum(paid)} left. Check the price.")
    return team


def _draftable(context: Context) -> list[Player]:
    started = set(started_positions(context.league.current.rules.slots))
    return [p for p in context.nfl.players().values() if started.intersection(p.positions)]


def _available(context: Context, season: Season, draft: Draft, team: Team, text: str) -> Player:
    """Find the player whom the text names, or raise an error if he is taken."""
    held, everybody = holdings(season, draft), _draftable(context)
    # A keeper whose cost I do not know is recorded at the pick that his team spends on him.
    taken = held.taken - (set(team.keepers) - {each.player for each in draft.picks})
    try:
        found = name_index(context.snapshot, everybody).find(text)
    except InputError:
        # A surname may be shared only with players who are gone.
        left = name_index(context.snapshot, (p for p in everybody if p.id not in taken))
        return left.find(text, "among those left")
    if found.id in taken:
        holders = (each.name for each in season.teams if found.id in held.by_team[each.id])
        raise InputError(f"{next(holders, 'Another team')} already has {found.name}. Pick again.")
    return found
