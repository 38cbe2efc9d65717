"""/dfs results, and /admin import of the same standings."""

from dataclasses import replace
from typing import Any

import numpy as np

from analytics.charts.contests import ownership_chart
from analytics.dfs.contest import Contest
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.ownership import forecast_ownership
from analytics.dfs.ownership_fit import record
from analytics.dfs.standings import ContestStandings, Placed, place
from analytics.errors import InputError
from analytics.seeds import fingerprint
from analytics.words import chance, count, dollars, ordinal
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.commands.dfs.pool import member_pool
from bot.commands.dfs.slates import choose, require_dfs
from bot.jobs.ownership import server_crowd, start_refit
from bot.replies.pictures import picture
from bot.replies.reply import File, Reply, Table, Tone
from bot.replies.slate_label import slate_label
from bot.snapshot.dfs import ChosenSlate, load_market
from storage.errors import UnavailableError
from storage.sources.files.reading import Reading
from storage.sources.files.standings import read_standings
from storage.store import past_contests, slates

_LISTED = 5
# Ownership is scored over the players who are projected for this much.
_RELEVANT = 3.0
# A smaller contest's ownership is mostly chance.
_FEWEST_TO_LEARN_FROM = 100
_WAIT_SECONDS = 20.0


def results(
    context: Context,
    standings: File,
    name: str | None,
    salaries: File | None,
    projections: File | None,
    ownership: File | None,
    **prize_options: Any,
) -> Reply:
    """Show how the asker's entries did in a finished contest, and how the forecast did."""
    require_dfs(context)
    read = read_standings(standings.name, standings.content, name)
    if name and not read.own:
        where = standings.name if read.is_whole else f"the best {len(read.points):,}"
        raise InputError(f'No entry in {where} is by "{name}". Check how the site spells it.')
    reply = _entries_reply(read, ContestOptions(**prize_options))
    reply = replace(reply, facts=[*_unread(read), *reply.facts])
    found = _slate_of(context, read, salaries)
    if found is None:
        hint = "To see how my ownership forecast did, add that slate's salary file as salaries."
        return replace(reply, notes=[*reply.notes, hint])
    chosen, placed = found
    pool, said = member_pool(context, chosen, projections, ownership)
    market = load_market(context.store, pool).in_contest_of(placed.teams)
    server = context.caller.server
    # A model that has learnt from this contest would be marking its own work.
    is_learnt = past_contests.has_contest(context.store, server, _key(read))
    crowd = shipped_crowd() if is_learnt else server_crowd(context.store, server)
    forecast = market.by_player(forecast_ownership(market, crowd, read.kind).expected())
    real, names = placed.on_slate(read.owned), [player.name for player in chosen.slate.players]
    relevant = market.points >= min(_RELEVANT, market.points.max())
    error = 100 * float(np.abs(forecast - real)[relevant].mean())
    verdict = f"My ownership forecast was off by {error:.1f} percentage points a player."
    misses = [
        (names[i], chance(real[i]), chance(forecast[i]))
        for i in np.argsort(-np.abs(forecast - real), kind="stable")[:3]
    ]
    return replace(
        reply,
        headline=reply.headline if read.own else verdict,
        images=[picture("ownership", verdict, ownership_chart, names, forecast, real)],
        facts=[*reply.facts, verdict if read.own else reply.headline, *said.warnings],
        tables=[*reply.tables, Table("My worst misses", misses, ["Player", "Owned", "I said"], 0)],
        title=slate_label(chosen.slate),
        notes=[*reply.notes, *filter(None, [said.borrowed])],
        details=[*reply.details, f"I took the contest as a {read.kind}.", said.source],
        data={**reply.data, "ownership_error": round(error, 3)},
    )


def import_standings(context: Context, file: File) -> Reply:
    """Store a finished contest's ownership, and refit the server's model to it."""
    require_dfs(context)
    read, server = read_standings(file.name, file.content), context.caller.server
    if read.is_single_game or len(read.points) < _FEWEST_TO_LEARN_FROM:
        raise InputError(
            f"I learn ownership only from classic contests of {_FEWEST_TO_LEARN_FROM} entries or"
            f" more. {context.spell('dfs results')} shows any contest."
        )
    again = context.spell("dfs results", standings="FILE", salaries="FILE")
    if (found := _slate_of(context, read, None)) is None:
        raise InputError(
            f"I don't have this contest's salary file. Send {again}, then import again."
        )
    chosen, placed = found
    pool, _ = member_pool(context, chosen)
    if pool.source == "averages":
        raise InputError(
            "I have no projections for that week, and season averages would mislead the model."
            f" Send {again} with projections, then import again."
        )
    week = fingerprint(chosen.slate.week or slate_label(chosen.slate))
    market = load_market(context.store, pool).in_contest_of(placed.teams)
    contest = record(market, placed.on_slate(read.owned), read.kind, week)
    past_contests.save_contest(context.store, server, _key(read), contest, context.now)
    total = count(len(past_contests.load_contests(context.store, server)), "imported contest")
    keep = "The last good fit stays in use."
    try:
        job = start_refit(context.app, server)
        passed = job.wait(context.progress, _WAIT_SECONDS if context.app.serving else None)
        outcome = f"Ownership forecasts on this server now also rest on its {total}."
        outcome = outcome if passed else f"The new fit failed its checks. {keep}"
    except TimeoutError:
        passed, outcome = False, "The ownership model is being refitted, for this server only."
    except UnavailableError as error:
        passed, outcome = False, f"{error} {keep}"
    return Reply(
        f"I stored this {read.kind}'s ownership.",
        facts=[*_unread(read), outcome],
        notes=[f"{slate_label(chosen.slate)}. No entrant's name or lineup is kept."],
        data={"kind": read.kind, "refitted": passed},
    )


def _unread(read: ContestStandings) -> list[str]:
    return Reading(unread_sheets=read.unread_sheets).warnings()


def _key(read: ContestStandings) -> str:
    return fingerprint(sorted(zip(read.names, read.owned.round(4).tolist(), strict=True)))


def _slate_of(
    context: Context, read: ContestStandings, salaries: File | None
) -> tuple[ChosenSlate, Placed] | None:
    store, server = context.store, context.caller.server
    if salaries:
        chosen = choose(context, salaries, None)
        if not (placed := place(read, chosen.slate)).fits():
            raise InputError(
                f"{salaries.name} is not this contest's salary file: the players or their salaries"
                " differ. Send the one for that slate."
            )
        slate, now = chosen.slate, context.now
        stored = chosen.stored or slates.remember_slate(
            store, server, slate, slate_label(slate), now, now, context.caller.member
        )
        return ChosenSlate(slate, "past", stored), placed
    fitting = []
    for entry in slates.latest_slates(store, server):
        known = slates.load_slate(store, entry, context.caller.member)
        if known and (placed := place(read, known)).fits():
            fitting.append((ChosenSlate(known, "past", entry), placed))
    return max(fitting, key=lambda each: each[1].at_cap, default=None)


def _entries_reply(read: ContestStandings, options: ContestOptions) -> Reply:
    points, tiers = read.points, options.tiers()
    size = len(points)
    field = f"{size:,}" if read.is_whole else f"the best {size:,}"
    notes = [] if read.is_final else ["Games were still being played, so these are not final."]
    if not read.is_whole:
        notes.append(f"I have only the best {size:,} entries, so any below them are not counted.")
    data: dict[str, object] = {"field": size, "entries": []}
    if not read.own:
        middle = f", and the middle of {field} scored {np.median(points):.1f}"
        notes.append("Add name, your user name on the site, to see your own entries.")
        headline = f"The winner scored {points[0]:.1f}{middle}."
        return Reply(headline, notes=notes, data=data, tone="info")
    own = points[read.own]
    ranks = (np.searchsorted(-points, -own) + 1).tolist()
    rows = [[_place(rank), f"{score:.2f}"] for rank, score in zip(ranks, own, strict=True)]
    entries = [
        {"rank": rank, "points": score} for rank, score in zip(ranks, own.tolist(), strict=True)
    ]
    which = "Your entry" if len(own) == 1 else f"The best of your {len(own)} entries"
    facts, header = [], ["Place", "Pts"]
    tone: Tone = "info"
    if tiers:
        header.append("Won")
        # A file that was cut short has fewer entries than were paid.
        contest = Contest(max(size, tiers[-1][0], 2), options.fee or 0.0, tiers)
        won = contest.prizes(own, points)
        for row, entry, prize in zip(rows, entries, won.tolist(), strict=True):
            row.append(dollars(prize))
            entry["prize"] = round(prize, 2)
        tone = "good" if won.sum() > len(own) * contest.fee else "even"
        fees = (
            f", for {dollars(len(own) * options.fee)} in fees"
            if options.fee and read.is_whole
            else ""
        )
        facts.append(f"{np.count_nonzero(won)} of {len(own)} cashed: {dollars(won.sum())}{fees}.")
    else:
        notes.append("Add prizes and fee to see what you won.")
    return Reply(
        f"{which} came {_place(ranks[0])} of {field}, with {own[0]:.2f} points.",
        facts=facts,
        tables=[Table("Your best", rows[:_LISTED], header)] if len(rows) > 1 else [],
        tone=tone,
        notes=notes,
        data=data | {"entries": entries},
    )


def _place(rank: int) -> str:
    return f"{rank:,}{ordinal(rank)[-2:]}"
