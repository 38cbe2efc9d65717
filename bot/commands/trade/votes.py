"""The league's vote on a reviewed trade. The bot only counts: it undoes nothing."""

from analytics.errors import InputError
from analytics.words import listing
from bot.commands.context import Context
from bot.replies.reply import Reply
from bot.replies.trade_votes import BUTTONS, vote_count, vote_data
from storage.store.links import links_of
from storage.store.verdicts import StoredVerdict
from storage.store.votes import Poll, find_poll, open_poll, save_vote


def open_vote(context: Context, verdict: StoredVerdict) -> None:
    """Open a vote on a reviewed trade among the teams outside it, unless one is open."""
    league, season, details = context.league, context.league.current, verdict.details
    then = next((each for each in league.seasons if each.year == details.year), season)
    parties = [team for team in then.teams if team.id in details.teams]
    today = parties if then is season else filter(None, map(season.successor_of, parties))
    excluded = {team.id for team in today}
    voters = tuple(
        team.id for team in season.teams if team.id not in excluded and not team.eliminated
    )
    links = links_of(context.store, context.entry.id)
    traders = {link.member: link.team for link in links if link.team in excluded}
    if open_poll(
        context.store, Poll(verdict.id, context.entry.id, season.year, voters, {}, traders)
    ):
        context.record(f"Opened a vote on a trade between {listing([t.name for t in parties])}.")


def press(context: Context, argument: str) -> Reply:
    """Answer a voting button: record the caller's team's vote, or show the count."""
    number, _, choice = argument.partition(" ")
    poll = find_poll(context.store, int(number)) if number.isdecimal() else None
    if poll is None or choice not in BUTTONS:
        raise InputError("That vote is no longer held here.")
    context.turn_to(poll.league)
    if choice == "count":
        return Reply(vote_count(poll), data=vote_data(poll))
    if poll.year != context.league.current.year:
        raise InputError(f"That vote closed with the {poll.year} season. {vote_count(poll)}")
    team, approves = context.my_team(), choice == "for"
    if team.eliminated and team.id not in poll.voters:
        raise InputError(f"{team.name} was chopped, so it has no vote.")
    if team.id not in poll.voters:
        raise InputError(f"{team.name} is part of this trade, so it has no vote.")
    # A team that is named outright stands in for a linked account.
    member = context.caller.member if context.caller.team is None else f"team {team.id}"
    if poll.members.get(member, team.id) != team.id:
        raise InputError("You have taken part in this trade or its vote for another team already.")
    save_vote(context.store, poll.verdict, member, team.id, approves=approves)
    changed = poll.votes.get(team.id, approves) != approves
    poll = find_poll(context.store, poll.verdict) or poll
    stance = "lets the trade stand" if approves else "objects to the trade"
    return Reply(
        f"{team.name} now {stance}." if changed else f"{team.name} {stance}.",
        facts=[vote_count(poll), "A team has one vote, which any of its owners can change."],
        data=vote_data(poll),
    )
