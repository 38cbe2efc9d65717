"""What a new reply replaces, and when it is too plainly broken to replace anything."""

from collections.abc import Collection, Iterable, Sequence

from analytics.league.history import Season, Team, TeamWeek, Transaction
from storage.errors import OddReplyError


def was_rewound(old: Season, new: Season) -> bool:
    """Say whether the season has gone back in time, as it does when its draft is reset."""
    undrafted = old.status in ("in_season", "complete") and new.status in ("pre_draft", "drafting")
    return undrafted or new.last_scored_week < old.last_scored_week


def check_teams(service: str, old: Season, new: Season) -> None:
    """Refuse new teams that the rest of the platform's answer, or common sense, contradicts."""
    playing, listed = {entry.team for entry in new.team_weeks}, {team.id for team in new.teams}
    if len(listed) < min(new.rules.teams, len(old.teams)) and playing - listed:
        lacking = "only some of the teams"
    elif _have_managers(old.teams) and not _have_managers(new.teams):
        lacking = "no managers"
    elif new.last_scored_week and _have_players(old.teams) and not _have_players(new.teams):
        lacking = "no rosters"
    else:
        return
    raise OddReplyError(service, f"{lacking} for this league")


def _have_managers(teams: Sequence[Team]) -> bool:
    return any(team.accounts for team in teams)


def _have_players(teams: Sequence[Team]) -> bool:
    return any(team.players for team in teams)


def without_removed_teams(season: Season) -> tuple[TeamWeek, ...]:
    """Return the season's weekly rows, less those of teams that it no longer has."""
    listed = {team.id for team in season.teams}
    return tuple(entry for entry in season.team_weeks if not listed or entry.team in listed)


def moves_kept(
    stored: Iterable[Transaction], weeks_read: Collection[int], last_week: int, *, any_listed: bool
) -> list[Transaction]:
    """Return the stored moves on which the platform's answer for `weeks_read` has no bearing.

    Several weeks' moves do not all vanish at once from a season that is still played.
    """
    moves = [move for move in stored if move.week <= last_week]
    emptied = {move.week for move in moves if move.week in weeks_read}
    if not any_listed and len(emptied) > 1:
        return moves
    return [move for move in moves if move.week not in weeks_read]
