"""What the shorter posts say."""

from analytics.league.history import Transaction
from analytics.league.names import tagged_name
from analytics.words import count, listing
from bot.posts import planning
from bot.posts.kinds import KEEPER_DEADLINE, WAIVERS
from bot.posts.weeks import WEEK
from bot.replies import when
from bot.replies.reply import Field, NextQuestion, Reply, Table
from bot.snapshot import keepers
from bot.snapshot.view import Snapshot
from storage.store import outbox
from storage.store.links import links_of


def waiver_digest(snapshot: Snapshot) -> Reply | None:
    """List the players added since the last digest by team, or return None if there are none."""
    season, players = snapshot.league.current, snapshot.nfl.players()
    last = outbox.latest_post(snapshot.store, snapshot.entry.id, WAIVERS.name)
    is_recent = last and last.sent_at and snapshot.now - last.written_at < 2 * WEEK
    since = last.written_at if last and is_recent else snapshot.now - WEEK
    moves = [
        move
        for move in season.transactions
        if move.kind in ("waiver", "free_agent") and move.adds and since < move.time <= snapshot.now
    ]
    if not moves:
        return None

    def names(ids: list[str]) -> str:
        return listing(
            [tagged_name(players[p]) if p in players else "an unlisted player" for p in ids]
        )

    def words(move: Transaction) -> str:
        paid = f" (${move.bid})" if move.bid else ""
        dropped = f" for {names(list(move.drops))}" if move.drops else ""
        return f"{names(list(move.adds))}{paid}{dropped}"

    by_team = {
        team: [move for move in moves if team.id in move.adds.values()] for team in season.teams
    }
    headline = f"Waivers: {count(sum(len(move.adds) for move in moves), 'player')} added"
    top = max(moves, key=lambda move: move.bid or 0)
    for team, own in by_team.items():
        if top.bid and top in own:
            headline += f", and {team.name} paid the most: ${top.bid} for {names(list(top.adds))}"
    rows = [[team.name, "; ".join(map(words, own))] for team, own in by_team.items() if own]
    return Reply(
        f"{headline}.",
        title="Who added whom",
        tone="info",
        tables=[Table("", rows)],
        questions=[NextQuestion("Who is left for me?", "week waivers")],
    )


def trade_deadline(snapshot: Snapshot) -> Reply:
    """Remind the league of its last week for trades."""
    week = snapshot.league.current.rules.trade_deadline_week
    return Reply(
        f"Trade deadline: week {week} is the last week for trades.",
        facts=[
            f"{snapshot.spell('trade find')} looks for deals that help both sides, and"
            f" {snapshot.spell('trade check')} weighs one. Only you see the answer."
        ],
        tone="caution",
        questions=[NextQuestion("Find me a trade", "trade find")],
    )


def keeper_deadline(snapshot: Snapshot) -> Reply | None:
    """Remind the league when keepers are due, or return None if no deadline is set."""
    deadline = keepers.keeper_deadline(snapshot)
    if deadline is None:
        return None
    zone = planning.schedules(snapshot)[KEEPER_DEADLINE.name].zone
    return Reply(
        f"Keepers are due by {when.moment_words(deadline, zone)}, {when.zone_words(zone)}.",
        facts=[
            f"{snapshot.spell('keepers suggest')} ranks your choices, and"
            f" {snapshot.spell('keepers declare')} makes them. Only you see the answer."
        ],
        tone="caution",
        fields=[Field("In your time zone", at=deadline, countdown=True)],
        questions=[NextQuestion("Who should I keep?", "keepers suggest")],
    )


def new_season(snapshot: Snapshot) -> Reply:
    """Announce that the league has moved to a new season, and name the teams yet to be linked."""
    season = snapshot.league.current
    linked = {link.team for link in links_of(snapshot.store, snapshot.entry.id)}
    unlinked = [team.name for team in season.teams if team.managers and team.id not in linked]
    hint = f"Not linked yet: {listing(unlinked, most=6)}. Use {snapshot.spell('team link')}."
    return Reply(
        f"{season.name} has moved to its {season.year} season.",
        facts=["Team links, settings and history have come along.", *([hint] if unlinked else [])],
        tone="info",
        questions=[NextQuestion("What can I ask?", "help")],
    )
