"""Lineups as a reply."""

from collections import Counter
from collections.abc import Sequence

from analytics.dfs.rules_text import RuleBook
from analytics.dfs.slate import Lineup, Slate, Wishes
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import count as counted
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.dfs.pool import Pool
from bot.commands.dfs.slates import Chosen, choice
from bot.replies.reply import File, Reply, Table
from bot.replies.slate_label import slate_label
from storage.store import slates


def lineups_reply(
    context: Context,
    chosen: Chosen,
    pool: Pool,
    wishes: Wishes,
    found: Sequence[Lineup],
    headline: str,
    facts: Sequence[str],
    upload: bytes | None,
    first: str = "Best lineup",
    rules: RuleBook | None = None,
) -> Reply:
    slate, points = chosen.slate, pool.expected
    uses = Counter(index for lineup in found for index in lineup)
    risky = [
        f"{slate.players[index].name} ({pool.statuses[index]})"
        for index, _ in uses.most_common()
        if index in pool.statuses and index not in pool.started
    ]
    check = [f"Check before kickoff: {listing(risky, most=5)}."] if risky else []
    tables = [_lineup_table(slate, found[0], pool, "Lineup" if len(found) == 1 else first)]
    if len(found) > 1:
        most = [(_named(slate, pool, i), str(n)) for i, n in uses.most_common(5)]
        tables.append(Table("Most used", most, ["Player", "Lineups"], player_column=0))
    name = f"{slate.format.site.lower()}-{'entries' if chosen.entries else 'lineups'}.csv"
    return Reply(
        headline,
        facts=[*facts, *pool.warnings, *check, *_rules_note(rules, wishes)],
        tables=tables,
        title=slate_label(slate),
        tone="caution" if pool.warnings or check else "info",
        notes=[" ".join(pool.notes)],
        details=[
            *_other_slates(context, chosen),
            *pool.details,
            *pool.left_out,
        ],
        files=[File(name, upload)] if upload else [],
        data={
            "site": slate.format.site,
            "format": slate.format.name,
            "projections": pool.source,
            "unmatched": pool.unmatched,
            "lineups": [_lineup_data(slate, lineup, points) for lineup in found],
        },
    )


def _named(slate: Slate, pool: Pool, index: int) -> str:
    """Name a slate's player with the status that the lineups were built on."""
    listed, status = slate.players[index], pool.statuses.get(index, "").capitalize()
    return tagged_name(Player(listed.id, listed.name, (), injury=status or None))


def _lineup_table(slate: Slate, lineup: Lineup, pool: Pool, title: str) -> Table:
    points = pool.expected
    rows = [
        (
            slot.name,
            _named(slate, pool, index),
            player.team,
            f"{player.salary_in(slot) / 1000:.1f}",
            f"{points[index] * slot.multiplier:.1f}",
        )
        for index, (slot, player) in zip(lineup, slate.seats(lineup), strict=True)
    ]
    spent = f"${slate.salary_of(lineup):,} of ${slate.format.cap:,}"
    return Table(f"{title}: {spent}", rows, ["", "Player", "", "$k", "Pts"], player_column=1)


def _lineup_data(slate: Slate, lineup: Lineup, points: Sequence[float]) -> dict[str, object]:
    return {
        "points": round(slate.points_of(lineup, points), 4),
        "salary": slate.salary_of(lineup),
        "players": [
            {
                "id": player.id_in(slot) or f"{player.name} ({player.team})",
                "name": player.name,
                "slot": slot.name,
                "position": player.position,
                "team": player.team,
            }
            for slot, player in slate.seats(lineup)
        ],
    }


def _other_slates(context: Context, chosen: Chosen) -> list[str]:
    caller = context.caller
    known = slates.slates_for(context.store, caller.server, caller.member, context.now)
    others = [choice(entry) for entry in known if entry != chosen.stored and not entry.is_demo]
    if others and chosen.stored:
        return [f"The slate option picks another: {'; '.join(others[:3])}."]
    return []


def _rules_note(rules: RuleBook | None, wishes: Wishes) -> list[str]:
    """What was understood, where a name or a percentage could have been taken otherwise."""
    parts = []
    if rules and rules.locked:
        parts.append(f"Locked: {listing([rules.name(who) for who in sorted(rules.locked)])}.")
    if rules and (understood := rules.understood()):
        more = f"; and {len(understood) - 8} more" if len(understood) > 8 else ""
        parts.append(f"Your rules: {'; '.join(understood[:8])}{more}.")
    if wishes.appearances:
        parts.append(f"Exposure limit: {counted(wishes.appearances, 'lineup')} a player.")
    return [" ".join(parts)] if parts else []
