"""/admin draft: a draft that is held in a living room, or on a site that I cannot read."""

from dataclasses import replace

from analytics.draft.merging import on_the_clock
from analytics.errors import InputError
from analytics.league.draft import USUAL_BUDGET, DraftStyle
from analytics.league.draft_record import DraftRecord, Setup
from analytics.league.history import Season
from analytics.league.team_names import find_team
from analytics.picks.drafts import next_draft
from analytics.words import count, listing
from bot.commands.context import Context
from bot.replies.keeper_words import deadline_words
from bot.replies.reply import Action, Reply, Table
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import (
    coming_deadline,
    declared_here,
    draft_record,
    has_secret_keepers,
    keepers_are_final,
)
from storage.store.draft_records import save_record

_REVERSAL_ROUND = 3


def hold(
    context: Context,
    order: str | None,
    style: DraftStyle | None,
    rounds: int | None,
    reversal: bool | None,
    budget: int | None,
    cancel: bool,
    confirm: bool,
) -> Reply:
    """Start, change or cancel a draft that is recorded by hand."""
    if cancel:
        return _cancel(context, confirmed=confirm)
    context.refresh()
    with context.store.writing():
        season, draft = season_and_draft(context.snapshot)
        shown = []
        if has_secret_keepers(context.snapshot):
            shown.append(f"Keepers are now final, and {context.spell('keepers list')} shows all.")
        reversal_round = draft.reversal_round
        if reversal is not None:
            reversal_round = _REVERSAL_ROUND if reversal else 0
        wanted = Setup(
            style or draft.style,
            rounds or draft.rounds,
            reversal_round,
            _order(season, order) if order else draft.order,
            budget or draft.budget,
        )
        if draft.status == "pre_draft" or wanted != Setup.of(draft):
            start(context, wanted, may_reveal=confirm)
    season, draft = season_and_draft(context.snapshot)
    columns = [(f"{column}.", season.team(team).name) for column, team in draft.order.items()]
    money = f", with ${draft.budget} a team" if draft.style == "auction" else ""
    turned = ", reversed in round 3" if draft.style == "snake" and draft.reversal_round == 3 else ""
    length = count(draft.rounds, "round")
    state = "is over" if draft.status == "complete" else "is under way"
    return Reply(
        f"The {draft.season} draft {state}: {draft.style}, {length}{turned}{money}.",
        title=f"{draft.season} draft",
        tone="info",
        facts=[
            *shown,
            whose_turn(context),
            f"Record each pick with {context.spell('draft pick')}, and take one back with"
            f" {context.spell('draft undo')}.",
        ],
        tables=[] if draft.style == "auction" else [Table("Order", columns)],
        data=clock_data(context),
    )


def start(context: Context, setup: Setup, *, may_reveal: bool = False) -> None:
    """Start the draft, or change the setup of one under way as far as its picks allow."""
    snapshot = context.snapshot
    listed, (season, before) = next_draft(snapshot.league), season_and_draft(snapshot)
    if listed.status != "pre_draft":
        raise InputError(
            f"The draft is running on {context.league.service}, so change it there. If its picks"
            f" are slow to arrive, record them with {context.spell('draft pick')}."
        )
    deadline = coming_deadline(snapshot)
    if deadline and declared_here(snapshot) and not keepers_are_final(snapshot):
        raise InputError(
            f"Teams may declare keepers until {deadline_words(deadline)}. To start sooner, first"
            f" close that with {context.spell('admin rules', deadline='now')}."
        )
    if has_secret_keepers(snapshot) and not may_reveal:
        raise InputError(
            "Starting the draft makes every team's secret keepers final, and shows them to all."
            f" To go ahead, run {context.spell('admin draft')} with confirm set."
        )
    if setup.style == "auction":
        setup = replace(setup, budget=setup.budget or USUAL_BUDGET)
    elif len(setup.order) < len(season.teams):
        example = ",".join(str(team.id) for team in season.teams)
        raise InputError(
            "The draft's order is not drawn. List the teams by name or number, first pick first,"
            f" as in {context.spell('admin draft', order=example)}."
        )
    record = draft_record(snapshot) or DraftRecord()
    made = [pick.number for pick in (*listed.picks, *record.picks)]
    if made and setup.would_move(before, max(made)):
        raise InputError(
            "That would move picks that are already on the board. Take those back first, here"
            f" with {context.spell('draft undo')} or on the platform if they were made there."
        )
    record = replace(record, setup=setup, started=record.started or context.now)
    save_record(context.store, context.entry.id, listed, record)
    verb = "Started" if before.status == "pre_draft" else "Changed"
    context.record(
        f"{verb} the {listed.season} draft: {setup.style}, {count(setup.rounds, 'round')}."
    )


def whose_turn(context: Context) -> str:
    """Say who is on the clock, or what is left of the draft."""
    season, draft = season_and_draft(context.snapshot)
    if turn := on_the_clock(season, draft):
        return f"On the clock: {turn[1].name}, at {draft.label(turn[0])}."
    if left := len(draft.open_numbers()):
        return f"{count(left, 'place')} left to fill."
    return f"Every pick is made. See how it went with {context.spell('draft grades')}."


def clock_data(context: Context) -> dict[str, object]:
    """Give the draft's status and the team on the clock, for JSON."""
    season, draft = season_and_draft(context.snapshot)
    turn = on_the_clock(season, draft)
    return {
        "status": draft.status,
        "on_the_clock": turn and {"pick": turn[0], "team": turn[1].id, "name": turn[1].name},
    }


def confirm_cancel(context: Context, argument: str) -> Reply:
    """Cancel the recorded draft from its button, or ask again if its picks have changed."""
    league_id, picks = argument.split()
    context.turn_to(league_id)
    return _cancel(context, picks_shown=int(picks))


def _cancel(context: Context, *, confirmed: bool = False, picks_shown: int = 0) -> Reply:
    """Delete the recorded draft, asking first if it has picks."""
    listed = next_draft(context.league)
    with context.store.writing():
        record = draft_record(context.snapshot)
        if record is None:
            raise InputError("No draft is being recorded here, so there is nothing to cancel.")
        picks = count(len(record.picks), "recorded pick")
        # An old button must not delete picks that were made since.
        if len(record.picks) not in (0, picks_shown) and not confirmed:
            return Reply(
                f"Cancel the draft and delete its {picks}? That cannot be undone.",
                facts=["To go ahead, add --confirm."] if context.caller.in_terminal else [],
                actions=[
                    Action("draft-cancel", "Delete them", f"{context.entry.id} {len(record.picks)}")
                ],
            )
        save_record(context.store, context.entry.id, listed, DraftRecord())
        headline = f"Cancelled the {listed.season} draft here"
        headline += f", with its {picks}." if record.picks else "."
        context.record(headline)
    return Reply(headline)


def _order(season: Season, text: str) -> dict[int, int]:
    """Read a list of teams, with commas, as the draft's order."""
    teams = [find_team(season.teams, part.strip()) for part in text.split(",") if part.strip()]
    if twice := [team.name for team in season.teams if teams.count(team) > 1]:
        raise InputError(f"The order has {listing(twice)} more than once. List each team once.")
    if missing := [team.name for team in season.teams if team not in teams]:
        raise InputError(f"The order lacks {listing(missing)}. List every team, with commas.")
    return {column: team.id for column, team in enumerate(teams, 1)}
