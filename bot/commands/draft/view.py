"""What the draft commands share: the draft in question, and how they speak of it."""

from analytics.draft.inputs import DraftInputs
from analytics.errors import InputError
from analytics.league.history import Team
from analytics.words import count
from bot.commands.context import Context
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import draft_inputs


def present_draft(context: Context, team: Team | None) -> DraftInputs:
    """Prepare the draft that is set up; else, in season, this year's; else one like the last."""
    season, draft = season_and_draft(context.snapshot)
    if draft not in season.drafts and season.status != "complete":
        draft = next((each for each in season.drafts if each.status == "complete"), draft)
    inputs = draft_inputs(context.snapshot, season, draft, team.id if team else None)
    if not (inputs.prospects.points + inputs.prospects.worth)[inputs.board.available].any():
        raise InputError(
            f"I have nothing to go by for the {'rookies' if draft.rookies else 'players'} left in"
            f" the {draft.season} draft. Try {context.spell('admin sync')} closer to it."
        )
    return inputs


def require_turns(context: Context, inputs: DraftInputs) -> None:
    """Raise an error if the draft is an auction, which cannot be played out."""
    if inputs.draft.style == "auction" and inputs.draft.status != "complete":
        raise InputError(
            "This draft is an auction, which has no turns to play out."
            f" For values and bids, use {context.spell('draft suggest')}."
        )


def assumptions(inputs: DraftInputs, team: Team | None) -> list[str]:
    """Say what an answer had to assume because the draft is not settled yet."""
    season, draft = inputs.season, inputs.draft
    if draft.status == "complete":
        return []
    guessed = not draft.order and draft.style != "auction"
    seat = ", with you in the middle" if guessed and team else ""
    facts = [f"The order is not drawn yet, so I assumed one{seat}."] if guessed else []
    if draft not in season.drafts:
        facts = [f"The {draft.season} draft is not set up yet, so I assumed a usual one{seat}."]
    undecided = sum(not team.keepers for team in season.teams)
    keeping = season.rules.keepers and season.rules.kind != "dynasty"
    if keeping and draft.status == "pre_draft" and undecided:
        facts.append(
            f"I know of no keepers yet for {count(undecided, 'team')}, so some of these players"
            " may be kept."
        )
    return facts


def player_data(inputs: DraftInputs, row: int) -> dict[str, object]:
    """Give a prospect for JSON, with his whole value and the part that this draft would bring."""
    player = inputs.prospects.players[row]
    return {
        "id": player.id,
        "name": player.name,
        "position": player.position,
        "value": inputs.sources.values.of(player.id).total,
        "draft_value": float(inputs.prospects.worth[row]),
    }
