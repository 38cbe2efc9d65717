"""/keepers declare."""

from collections.abc import Sequence

from analytics.draft.pool import released
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.keepers import KeeperRules, hand_of, keepers_on_platform, rosters_of, seat
from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.names import suggestion, tagged_name, without_notes
from analytics.league.nfl import Player
from analytics.words import count, listing
from bot.commands.context import Context
from bot.replies.keeper_words import cost_data, cost_words, deadline_words
from bot.replies.reply import Reply
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import (
    coming_deadline,
    keepers_are_final,
    require_rules,
    rounds_or_dollars,
)
from bot.snapshot.player_names import name_index
from storage.store.keepers import save_declaration


def declare(context: Context, players: str) -> Reply:
    """Declare the caller's keepers, from names with commas between them or "none"."""
    context.refresh()
    _check_open(context)
    roster = name_index(context.snapshot, roster_of(context, context.my_team()))
    players = without_notes(players)
    names = [] if players.casefold() == "none" else [n for n in players.split(",") if n.strip()]
    if not names and players.casefold() != "none":
        raise InputError('Name your keepers, with commas between them, or say "none".')
    return _declare(context, [roster.find(name.strip(), "on your roster") for name in names])


def declare_shown(context: Context, argument: str) -> Reply:
    """Declare the keepers that a suggestion's button names."""
    league_id, *ids = argument.split()
    context.turn_to(league_id)
    context.refresh()
    _check_open(context)
    chosen = [player for player in roster_of(context, context.my_team()) if player.id in ids]
    if len(chosen) < len(ids):
        raise InputError(f"Your roster has changed. Ask {context.spell('keepers suggest')} again.")
    return _declare(context, chosen)


def complete_keepers(context: Context, typed: str) -> list[str]:
    """Suggest the next name in a list of keepers, from the caller's roster."""
    *done, last = (part.strip() for part in without_notes(typed).split(","))
    roster = name_index(context.snapshot, roster_of(context, context.my_team()))
    # Only the last name has room for its details.
    done = [name.partition(" (")[0] for name in done]
    return [", ".join([*done, suggestion(p)]) for p in roster.like(last) if p.name not in done]


def roster_of(context: Context, team: Team) -> list[Player]:
    """List the players whom a team chooses its keepers from."""
    players = context.nfl.players()
    return [players[id_] for id_ in rosters_of(context.league)[team.id] if id_ in players]


def where_to_set(context: Context) -> str:
    """Say where to choose keepers, in a league that does not declare them here."""
    if service := context.league.service:
        return f"This league's keepers are set on {service}. Choose yours from your team's page."
    return "The demo's keepers are chosen already."


def secret_until(context: Context) -> str:
    """Say when keepers become public, as words that follow "until"."""
    deadline = coming_deadline(context.snapshot)
    return deadline_words(deadline) if deadline else "the draft starts"


def _check_open(context: Context) -> None:
    """Raise an error unless keepers can be declared here now."""
    if keepers_on_platform(context.league):
        raise InputError(where_to_set(context))
    require_rules(context.snapshot)
    _, draft = season_and_draft(context.snapshot)
    if draft.status != "pre_draft":
        raise InputError("The draft has started, so keepers are final.")
    if keepers_are_final(context.snapshot):
        raise InputError(
            f"Keepers were due by {secret_until(context)}."
            " Ask the commissioner to move the deadline."
        )


def _declare(context: Context, players: Sequence[Player]) -> Reply:
    """Check a set of keepers against the rules, and store it."""
    team, rules = context.my_team(), require_rules(context.snapshot)
    chosen = list(dict.fromkeys(players))
    if len(chosen) > rules.most:
        raise InputError(f"You may keep {count(rules.most, 'player')}, and named {len(chosen)}.")
    season, draft = released(*season_and_draft(context.snapshot), team.id)
    situation = Situation.before(draft, season, context.nfl.players())
    if found := why_illegal(situation, Move(team.id, "keep", tuple(p.id for p in chosen))):
        raise InputError(f"{found[0].sentence} Choose a different set.")
    paid = _paid(context, rules, season, draft, chosen)
    save_declaration(context.store, context.entry.id, draft.season, team.id, (p.id for p in chosen))
    names = [tagged_name(p, cost_words(draft, paid[p.id]) if paid else None) for p in chosen]
    rows = [{"id": p.id, "name": p.name, **cost_data(draft, paid.get(p.id))} for p in chosen]
    return Reply(
        f"{team.name} keeps {listing(names) or 'nobody'}.",
        title=f"Your {draft.season} keepers",
        tone="good",
        avatar=team.avatar,
        facts=[
            f"Only your team sees this until {secret_until(context)}. Declare again to change it."
        ],
        data={"keepers": rows},
    )


def _paid(
    context: Context, rules: KeeperRules, season: Season, draft: Draft, chosen: Sequence[Player]
) -> dict[str, int]:
    """Give each keeper's round or price, if known, or raise an error if the team cannot pay."""
    costs = rounds_or_dollars(context.snapshot, draft)
    if costs is None or (draft.style == "auction" and not costs):
        return {}
    if barred := [tagged_name(player) for player in chosen if player.id not in costs]:
        raise InputError(
            f"{listing(barred)} cannot be kept under this league's rules."
            f" See who can with {context.spell('keepers suggest')}."
        )
    owed = {player.id: costs[player.id] for player in chosen}
    if draft.style == "auction":
        if (over := sum(owed.values()) - len(owed) - draft.spare_money) > 0:
            raise InputError(
                f"They cost ${over} too much to leave a dollar for each other spot."
                " Choose a cheaper set."
            )
        return owed
    seated = seat(rules, owed, hand_of(season, draft, context.my_team().id))
    if left := [tagged_name(p, f"round {costs[p.id]}") for p in chosen if p.id not in seated]:
        raise InputError(
            f"You have no pick left for {listing(left)}: that round is traded away, or another"
            " keeper takes it. Choose a different set."
        )
    return {player: draft.round_of(number) for player, number in seated.items()}
