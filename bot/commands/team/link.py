"""/team link and unlink. Nothing proves who a Sleeper user is, so links are made in public."""

from analytics.errors import InputError
from analytics.league.team_names import find_team, team_choice, teams_like
from analytics.words import listing
from bot.commands.context import Context, Member
from bot.jobs.rollover import withdraw_secret_keepers
from bot.replies.reply import Action, NextQuestion, Reply
from storage.store import links
from storage.store.links import Link


def link(context: Context, team: str) -> Reply:
    """Answer /team link: give the caller a free team, or ask its manager to share it."""
    caller, store = context.caller, context.store
    chosen = find_team(context.league.current.teams, team)
    wanted = Link(context.entry.id, caller.member, caller.name, chosen.id)
    with store.writing():
        owners = _owners(context, wanted)
        if any(owner.member == caller.member for owner in owners):
            return Reply(f"{caller.name} already manages {chosen.name}.")
        if not owners or caller.is_admin:
            return _grant(context, wanted, chosen.name)
        request = str(links.save_request(store, wanted))
    return Reply(
        f"{caller.name} asks to co-manage {chosen.name}.",
        facts=[f"{listing([*(o.member_name for o in owners), 'an admin'], 'or')} must approve."],
        title=chosen.name,
        tone="caution",
        avatar=chosen.avatar,
        actions=[
            Action("link-approve", "Approve", request),
            Action("link-decline", "Decline", request),
        ],
    )


def link_from_menu(context: Context, league: str, team: str) -> Reply:
    """Link the caller to the team chosen from a menu."""
    context.turn_to(league)
    return link(context, f"#{team}")


def link_member(context: Context, member: Member, team: str | None, replace: bool) -> Reply:
    """Answer /admin link: give a member a team, or take theirs away."""
    store, league = context.store, context.entry.id
    if team is None:
        if links.linked_team(store, league, member.id) is None:
            raise InputError(f"{member.name} has no team. Name the team to link them to.")
        links.remove_link(store, league, member.id)
        context.record(f"Unlinked {member.name}.")
        return Reply(f"{member.name} no longer manages a team.")
    chosen = find_team(context.league.current.teams, team)
    wanted = Link(league, member.id, member.name, chosen.id)
    with store.writing():
        owners = _owners(context, wanted)
        replaced = [owner for owner in owners if replace and owner.member != member.id]
        for owner in replaced:
            links.end_link(store, context.entry.server, owner)
            context.record(f"Unlinked {owner.member_name}.")
        if replaced and replaced == owners:
            withdraw_secret_keepers(store, context.entry, chosen.id, context.now)
        links.remove_link(store, league, member.id)
        return _grant(context, wanted, chosen.name)


def unlink(context: Context) -> Reply:
    """Answer /team unlink: end the caller's link to their team."""
    linked = links.linked_team(context.store, context.entry.id, context.caller.member)
    team = next((team for team in context.league.current.teams if team.id == linked), None)
    if team is None:
        raise InputError("You are not linked to a team, so there is nothing to undo.")
    links.remove_link(context.store, context.entry.id, context.caller.member)
    context.record(f"Left {team.name}.")
    return Reply(f"{context.caller.name} no longer manages {team.name}.")


def approve(context: Context, request: str) -> Reply:
    """Grant a request to co-manage a team."""
    with context.store.writing():
        wanted, team_name = _pending(context, request)
        return _grant(context, wanted, team_name)


def decline(context: Context, request: str) -> Reply:
    """Turn down, or withdraw, a request to co-manage a team."""
    with context.store.writing():
        wanted, team_name = _pending(context, request, asker_may=True)
        links.remove_request(context.store, int(request))
    return Reply(f"{context.caller.name} declined {wanted.member_name}'s request for {team_name}.")


def complete_team(context: Context, typed: str) -> list[str]:
    """Suggest the teams that match what was typed."""
    return [team_choice(team) for team in teams_like(context.league.current.teams, typed)]


def _owners(context: Context, wanted: Link) -> list[Link]:
    everyone = links.links_of(context.store, wanted.league)
    return [each for each in everyone if each.team == wanted.team]


def _grant(context: Context, wanted: Link, team_name: str) -> Reply:
    others = [owner.member_name for owner in _owners(context, wanted)]
    links.save_link(context.store, wanted)
    shared = f", with {listing(others)}" if others else ""
    context.record(f"Linked {wanted.member_name} to {team_name}.")
    return Reply(
        f"{wanted.member_name} now manages {team_name}{shared}.",
        questions=[NextQuestion("What can I ask?", "help")],
    )


def _pending(context: Context, request: str, asker_may: bool = False) -> tuple[Link, str]:
    """The request and its team's name, once it is clear that the caller may settle it."""
    caller = context.caller
    wanted = links.find_request(context.store, int(request))
    if wanted is None:
        raise InputError("That request is no longer open. Ask again with /team link.")
    context.turn_to(wanted.league)
    may_settle = {owner.member for owner in _owners(context, wanted)}
    if asker_may:
        may_settle.add(wanted.member)
    if not caller.is_admin and caller.member not in may_settle:
        raise InputError("Only that team's manager or an admin can settle this.")
    return wanted, find_team(context.league.current.teams, f"#{wanted.team}").name
