"""What a team needs from its last players of the week."""

from analytics.season.scores import TeamScore
from analytics.season.state import SeasonState
from analytics.words import listing

# With more players than this to come on a side, their names say little.
FEW_TO_PLAY = 3


def needs_words(
    state: SeasonState, one: TeamScore, other: TeamScore, you: int | None = None
) -> str | None:
    """Say what the team that is behind must score, once few players are left. Else None.

    The team whose id is `you` is spoken to.
    """
    behind, ahead = sorted((one, other), key=lambda side: side.points)
    weeks = state.standings.round_weeks
    if max(len(one.to_play), len(other.to_play)) > FEW_TO_PLAY or weeks[-1] > state.weeks.start:
        return None
    if behind.points == ahead.points and not behind.to_play:
        behind, ahead = ahead, behind
    told = [_needs(state, behind, ahead, you)]
    if unset := [side.team for side in (behind, ahead) if side.has_open_slot]:
        who = listing(["You" if team.id == you else team.name for team in unset])
        told.append(f"{who} can still fill a slot.")
    return " ".join(told)


def _needs(state: SeasonState, behind: TeamScore, ahead: TeamScore, you: int | None) -> str:
    own, theirs = (listing([*map(state.name, side.to_play)]) for side in (behind, ahead))
    who = "You need" if behind.team.id == you else f"{behind.team.name} needs"
    if own and theirs:
        return f"{who} {own} to outscore {theirs} by {behind.needs(ahead):.1f}."
    if own:
        return f"{who} {behind.needs(ahead):.1f} from {own}."
    if not theirs:
        return "No starter is left to play."
    who = "You lead" if ahead.team.id == you else f"{ahead.team.name} leads"
    return f"{who}, with only {theirs} left to play."
