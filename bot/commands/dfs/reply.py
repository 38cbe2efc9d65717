"""Lineups as a reply."""

from collections import Counter
from collections.abc import Sequence

from analytics.dfs.pool import PlayerPool
from analytics.dfs.rules_text import RuleBook
from analytics.dfs.slate import Lineup, Slate, Wishes
from analytics.words import count as counted
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.dfs.slates import choice
from bot.replies.dfs_sources import SourceNotes, pool_name
from bot.replies.reply import Reply, Table
from bot.replies.slate_label import slate_label
from bot.snapshot.dfs import ChosenSlate
from storage.store import slates


def lineups_reply(
    context: Context,
    chosen: ChosenSlate,
    pool: PlayerPool,
    said: SourceNotes,
    found: Sequence[Lineup],
    first: str = "First lineup",
) -> Reply:
    """Show the `first` of some lineups and their most used players. The caller adds a headline."""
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
        most = [(pool_name(pool, i), str(n)) for i, n in uses.most_common(5)]
        tables.append(Table("Most used", most, ["Player", "Lineups"], player_column=0))
    unmatched = (row.name for row in (*pool.upload.unmatched, *pool.upload.unclear))
    return Reply(
        "",
        facts=[*said.warnings, *check],
        tables=tables,
        title=slate_label(slate),
        tone="caution" if said.warnings or check else "info",
        notes=[" ".join([said.source, *said.notes]), *filter(None, [said.borrowed])],
        details=[*_other_slates(context, chosen), *said.details],
        data={
            "site": slate.format.site,
            "format": slate.format.name,
            "projections": pool.source,
            "unmatched": list(dict.fromkeys(unmatched)),
            "lineups": [_lineup_data(slate, lineup, points) for lineup in found],
        },
    )


def _lineup_table(slate: Slate, lineup: Lineup, pool: PlayerPool, title: str) -> Table:
    points = pool.expected
    rows = [
        (
            slot.name,
            pool_name(pool, index),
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


def _other_slates(context: Context, chosen: ChosenSlate) -> list[str]:
    caller = context.caller
    known = slates.slates_for(context.store, caller.server, caller.member, context.now)
    others = [choice(entry) for entry in known if entry != chosen.stored and not entry.is_demo]
    if others and chosen.stored:
        return [f"The slate option picks another: {'; '.join(others[:3])}."]
    return []


def rules_facts(rules: RuleBook, wishes: Wishes) -> list[str]:
    """Say back the rules, where a name or a percentage could have been taken otherwise."""
    parts = []
    if rules.banned:
        parts.append(f"Banned: {listing([rules.name(w) for w in sorted(rules.banned)], most=8)}.")
    if rules.locked:
        parts.append(f"Locked: {listing([rules.name(who) for who in sorted(rules.locked)])}.")
    if understood := rules.understood():
        more = f"; and {len(understood) - 8} more" if len(understood) > 8 else ""
        parts.append(f"Your rules: {'; '.join(understood[:8])}{more}.")
    if wishes.appearances:
        parts.append(f"Exposure limit: {counted(wishes.appearances, 'lineup')} a player.")
    return [" ".join(parts)] if parts else []
