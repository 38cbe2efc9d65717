"""What the draft commands share: how they speak of the draft in question."""

from analytics.draft.inputs import DraftInputs
from analytics.errors import InputError
from analytics.league.history import Team
from analytics.words import count
from bot.commands.context import Context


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
    return [*facts, *unchosen_keepers(inputs)]


def unchosen_keepers(inputs: DraftInputs) -> list[str]:
    """Say that some of the players listed may yet be kept, while any team has not chosen."""
    season = inputs.season
    undecided = sum(not team.keepers for team in season.teams)
    keeping = season.rules.keepers and season.rules.kind != "dynasty"
    if not (keeping and inputs.draft.status == "pre_draft" and undecided):
        return []
    teams = count(undecided, "team")
    return [f"I know of no keepers yet for {teams}, so some of these players may be kept."]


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
