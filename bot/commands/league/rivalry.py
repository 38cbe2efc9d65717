"""/league history versus:."""

import re
from collections.abc import Sequence

from analytics.errors import InputError
from analytics.history.games import past_games
from analytics.history.managers import Career, Meeting, careers, find_career, manager_key, rivalry
from analytics.league.team_names import plain_name
from analytics.season.recap import round_of
from analytics.words import count
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.history_words import round_name
from bot.replies.odds import win_loss_record
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.view import Snapshot

_MEETINGS_SHOWN = 10
_BETWEEN = re.compile(r"\s+(?:vs?\.?|versus)\s+|\s*,\s*", re.IGNORECASE)


def rivalry_reply(snapshot: Snapshot, versus: str) -> Reply:
    """Tell how two managers have fared against each other: the asker and one, or two named."""
    pair = _pair(snapshot, versus)
    games = past_games(snapshot.league.seasons)
    found = rivalry(games, pair[0].key, pair[1].key)
    record = found.record
    data = {
        "managers": [career.name for career in pair],
        "wins": record.wins,
        "losses": record.losses,
        "ties": record.ties,
        "games": [
            {"year": m.game.season.year, "week": m.game.week, "points": [m.points, m.against]}
            for m in found.meetings
        ],
    }
    names = f"{pair[0].name} and {pair[1].name}"
    if found.streak is None:
        return Reply(f"{names} have yet to meet.", notes=[data_age(snapshot)], data=data)
    # From here on it is told from the leader's side.
    own, other = pair if record.wins >= record.losses else pair[::-1]
    found = rivalry(games, own.key, other.key)
    meetings, headline = found.meetings, f"{names} are level at {win_loss_record(found.record)}."
    if record.wins != record.losses:
        headline = f"{own.name} leads {other.name} {win_loss_record(found.record)} all time."
    facts = []
    if (streak := found.streak) and streak.length > 1 and streak.outcome != "T":
        facts.append(
            f"{(own if streak.outcome == 'W' else other).name} has won the last {streak.length}."
        )
    if len(meetings) > 1:
        widest = max(meetings, key=lambda each: abs(each.game.result.margin))
        facts += [
            f"Points: {own.name} {sum(m.points for m in meetings):,.0f},"
            f" {other.name} {sum(m.against for m in meetings):,.0f}.",
            f"Biggest win: {(own if widest.points > widest.against else other).name} by"
            f" {abs(widest.game.result.margin):.1f}, in {widest.game.season.year}.",
        ]
    shown = meetings[::-1][:_MEETINGS_SHOWN]
    title = f"{own.name}'s side of the last {count(len(shown), 'game')}"
    return Reply(
        headline,
        facts=facts,
        tables=[Table(title, list(map(_row, shown)), ["When", "", "For", "Against"])],
        notes=[data_age(snapshot)],
        data=data,
        title=f"{own.name} vs {other.name}",
        tone="info",
        avatar=own.team.avatar,
        details=["Playoff games count. Consolation games and games against the median do not."],
        questions=[NextQuestion("League history", "league history")],
    )


def _pair(snapshot: Snapshot, versus: str) -> tuple[Career, Career]:
    league = snapshot.league
    everyone, parts = careers(league), _BETWEEN.split(versus.strip())
    names = [plain_name(n) for c in everyone for _, t in c.teams for n in (t.name, *t.managers)]
    # "Us vs Them" may be one team.
    if len(parts) == 2 and all(parts) and not any(plain_name(versus) in name for name in names):
        own, other = (find_career(league, everyone, part) for part in parts)
    else:
        other = find_career(league, everyone, versus)
        if (mine := snapshot.find_my_team()) is None:
            raise InputError(
                f"I don't know which team is yours. {snapshot.viewer.link_hint} Or name two"
                f' managers, as in "{_rival_of(everyone, other).name} vs {other.name}".'
            )
        own = next(career for career in everyone if career.key == manager_key(mine))
    if own is other:
        raise InputError(f"That is {own.name} on both sides. Name another manager.")
    return own, other


def _rival_of(everyone: Sequence[Career], career: Career) -> Career:
    return next((each for each in everyone if each is not career), career)


def _row(meeting: Meeting) -> list[str]:
    season, week = meeting.game.season, meeting.game.week
    row = [f"{season.year} wk {week}", meeting.outcome]
    row += [f"{meeting.points:.1f}", f"{meeting.against:.1f}"]
    if round_ := round_of(season, week)[0]:
        row.append(f"in the {round_name(season.rules, round_)}")
    return row


def complete_manager(context: Context, typed: str) -> list[str]:
    """Suggest the managers whose name, or whose team's, holds what was typed."""
    wanted = plain_name(typed)
    everyone = careers(context.league)
    return [c.name for c in everyone if wanted in plain_name(f"{c.name} {c.team.name}")]
