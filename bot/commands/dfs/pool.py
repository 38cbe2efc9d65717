"""Who can be picked from a slate, what each is projected to score, and where that came from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from analytics.dfs.live_points import live_points
from analytics.dfs.market import Live
from analytics.dfs.points import (
    choose_sources,
    is_for_other_games,
    match_projections,
    site_points,
    zeroed,
)
from analytics.dfs.rules_text import RuleBook
from analytics.dfs.slate import Projection, Slate
from analytics.errors import InputError
from analytics.league.nfl import Player
from analytics.words import ago, count, listing
from bot.commands.context import Context
from bot.commands.dfs.slates import Chosen, known_players
from bot.replies.reply import File
from storage.sources.files.projections import ProjectionFile, read_ownership, read_projection_file
from storage.sources.files.salaries import SalaryFile
from storage.store import slates
from storage.store.nfl import NflStore

# No player is projected for this much in one game.
_SEASON_TOTAL = 100
# Projected ownership should add up to 100% a slot. Vendors leave out the fringe, or round up.
_PLAUSIBLE_TOTAL = (0.5, 1.5)


@dataclass(frozen=True)
class Source:
    key: str
    words: str
    points: Mapping[int, float]


@dataclass
class Pool:
    """Players are indices into the slate's."""

    points: list[float] = field(default_factory=list)
    # The key of the most preferred source in use.
    source: str = ""
    # The store's own projections, whatever was uploaded.
    stored: Mapping[int, float] = field(default_factory=dict)
    unprojected: set[int] = field(default_factory=set)
    started: set[int] = field(default_factory=set)
    # "out", "postponed", "doubtful" or "questionable".
    statuses: dict[int, str] = field(default_factory=dict)
    # The store's own record of each player, where it has one.
    known: Mapping[int, Player] = field(default_factory=dict)
    # Each player's share of the field by the asker's projected ownership, if he has sent any.
    ownership: dict[int, float] = field(default_factory=dict)
    # The rules on each player's line of the asker's projections.
    rules: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # Regular scorers whom the asker projects for nothing, as vendors do once they are ruled out.
    zeroed: set[int] = field(default_factory=set)
    live: Mapping[int, Live] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)
    # Who cannot be picked and why, in words.
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Small print that is no warning of old or missing data.
    details: list[str] = field(default_factory=list)

    @property
    def out(self) -> set[int]:
        return {index for index, word in self.statuses.items() if word in ("out", "postponed")}

    @property
    def expected(self) -> list[float]:
        """Each player's points so far, and his projection for the rest of his game."""
        points = list(self.points)
        for index, (so_far, left) in self.live.items():
            points[index] = so_far + left * points[index]
        return points


def member_pool(
    context: Context, chosen: Chosen, upload: File | None, forget: bool, locked: Collection[int]
) -> Pool:
    """With the asker's projections: those just sent, which are then kept, or his earlier ones."""
    store, member, site = context.store, context.caller.member, chosen.slate.format.site
    read = read_projection_file(upload.name, upload.content, site) if upload else None
    rows = read.rows if read else ()
    if chosen.stored and not upload and not forget:
        rows = slates.load_projections(store, chosen.stored, member)
    # Built first, so that a file which is refused does not replace a good one.
    pool = _build_pool(context, chosen, rows, locked)
    if chosen.stored and (upload or forget):
        slates.save_projections(store, chosen.stored, member, rows, context.now)
    elif rows and not upload:
        pool.notes.insert(1, "That is your earlier upload; forget-projections drops it.")
    if chosen.stored and forget:
        slates.save_projections(store, chosen.stored, member, (), context.now, "ownership")
    stored = chosen.stored
    if chosen.read:
        what = count(len(chosen.slate.players), "salary", "salaries")
        if chosen.entries:
            what += f" and {count(len(chosen.entries), 'entry', 'entries')}"
        _report(what, chosen.read, pool)
    elif stored and not stored.is_demo and not slates.has_own_copy(store, stored, member):
        pool.notes.append("Salaries are from this server's copy; send your own to use that.")
    if read:
        _report(count(len(rows), "projection"), read, pool)
    owned = read.ownership if read else ()
    if problem := _take_ownership(context, chosen, owned, pool):
        pool.warnings.append(f"{problem} I did not use it.")
    return pool


def add_ownership(context: Context, chosen: Chosen, upload: File, pool: Pool) -> None:
    """Give the pool a file of projected ownership, and keep that for the asker."""
    read = read_ownership(upload.name, upload.content, chosen.slate.format.site)
    if problem := _take_ownership(context, chosen, read.ownership, pool):
        raise InputError(f"{problem} Check that it is for these games.")
    _report(f"the ownership of {count(len(read.ownership), 'player')}", read, pool)


def _take_ownership(
    context: Context, chosen: Chosen, sent: tuple[Projection, ...], pool: Pool
) -> str | None:
    """Use and keep the ownership just sent, or else the earlier, or say what is wrong with it."""
    store, member, rows = context.store, context.caller.member, sent
    if not rows and chosen.stored:
        rows = slates.load_projections(store, chosen.stored, member, "ownership")
    if not rows:
        return None
    shares = {i: min(p / 100, 1) for i, p in match_projections(chosen.slate, rows).points.items()}
    total, size = sum(shares.values()), chosen.slate.format.size
    if not _PLAUSIBLE_TOTAL[0] <= total / size <= _PLAUSIBLE_TOTAL[1]:
        return f"Your projected ownership adds up to {total:.0%} on this slate, not {size:.0%}."
    if sent and chosen.stored:
        slates.save_projections(store, chosen.stored, member, sent, context.now, "ownership")
    pool.ownership = shares
    return None


def _report(what: str, read: SalaryFile | ProjectionFile, pool: Pool) -> None:
    """Say what was read from a file, and what was not."""
    pool.details.append(" ".join([f"Read {what}.", *read.reading.notes()]))
    pool.warnings += read.reading.warnings()
    if marks := [f'"{mark}"' for mark in read.unknown_marks]:
        pool.warnings.append(
            f"I don't know the status {listing(marks, 'or', most=4)}, so those players can be"
            " picked. Ban any who are out."
        )


def _build_pool(
    context: Context, chosen: Chosen, upload: Sequence[Projection], locked: Collection[int]
) -> Pool:
    slate, pool = chosen.slate, Pool()
    nfl = NflStore(context.store, slate.world)
    known = known_players(nfl, slate) if slate.week or chosen.timing == "current" else {}
    pool.known = known
    _mark_absent(context, chosen, known, pool)
    averages = {i: p.average for i, p in enumerate(slate.players) if p.average is not None}
    sources = [
        _uploaded(slate, upload, pool),
        _stored(context, nfl, slate, known),
        Source("averages", "the salary file's season averages", averages),
    ]
    if pool.started and chosen.timing == "current":
        _score_live(context, nfl, slate, pool)
    pool.stored = sources[1].points
    seated = {index for entry in chosen.entries for index in entry.players if index is not None}
    held = {entry.players[place] for entry in chosen.entries for place in entry.locked}
    needed = {*locked, *(index for index in seated if index in pool.started or index in held)}
    ranks = choose_sources(slate, [source.points for source in sources], needed)
    if not ranks:
        raise InputError(
            "This salary file has no averages, and I have no projections for its week."
            " Add projections: a table with a name and a points column."
        )
    everyone = range(len(slate.players))
    pool.points = [sources[ranks[i]].points[i] if i in ranks else 0.0 for i in everyone]
    pool.unprojected = set(everyone) - set(ranks)
    _name_sources(slate, sources, ranks, pool)
    for reason, players in (
        ("as injured or inactive", {i for i in pool.out if pool.statuses[i] == "out"}),
        ("as you project nothing", pool.zeroed - pool.out - pool.started),
        ("as their game is off", {i for i in pool.out if pool.statuses[i] == "postponed"}),
        ("as their game has begun", pool.started - pool.out),
        ("for lack of a projection", pool.unprojected - pool.out - pool.started),
    ):
        if left_out := players - needed:
            pool.left_out.append(f"Left out {reason}: {_dearest(slate, left_out)}.")
    if blank := (pool.unprojected & (needed | seated)) - pool.out - pool.live.keys():
        pool.warnings.append(f"Counted as 0, for lack of a projection: {_dearest(slate, blank)}.")
    return pool


def _mark_absent(context: Context, chosen: Chosen, known: Mapping[int, Player], pool: Pool) -> None:
    slate = chosen.slate
    for index, player in enumerate(slate.players):
        if player.status == "started":
            pool.started.add(index)
        elif player.status:
            pool.statuses[index] = player.status
    if chosen.timing != "current":
        if len(pool.started) == len(slate.players) and not chosen.entries:
            pool.started.clear()
        why = "These games are past" if chosen.timing == "past" else "I can't tell this file's week"
        pool.notes.append(f"{why}, so I took the file as it stands, with no injury news.")
        return
    absent = pool.out
    nfl = NflStore(context.store, slate.world)
    players, former_teams = nfl.players(), {}
    if slate.week:
        season, week = slate.week
        players = nfl.players_in(season, week, context.now)
        former_teams = nfl.projected_teams(season, range(week))
    for index in sorted(known.keys() - absent):
        person, listed_with = players[known[index].id], slate.players[index].team
        # A team that he has only just joined may be in the file before it is in the list.
        has_left = person.team != listed_with and former_teams.get(person.id) == listed_with
        if person.is_out or has_left:
            pool.statuses[index] = "out"
        elif person.injury in ("Doubtful", "Questionable"):
            pool.statuses[index] = person.injury.lower()
    if slate.world == "demo":
        pool.notes.append("Demo slate: every player, salary and projection is invented.")
        return
    pool.started |= {
        index for index, p in enumerate(slate.players) if p.kickoff and p.kickoff <= context.now
    }
    if not slate.kickoffs:
        pool.warnings.append("I have no kickoff times for these games: check that none has begun.")
    if fetched := NflStore(context.store).last_fetched("players"):
        pool.notes.append(f"Injuries from Sleeper, fetched {ago(context.now - fetched)}.")
    else:
        pool.warnings.append("I could not get injury news: check that everyone is playing.")


def _score_live(context: Context, nfl: NflStore, slate: Slate, pool: Pool) -> None:
    if slate.week and (stats := nfl.stats(*slate.week)):
        season, week = slate.week
        games = [game for game in nfl.games(season) if game.week == week]
        ids = {index: player.id for index, player in pool.known.items()}
        fetched = nfl.fetched("stats")[slate.week]
        pool.live = live_points(slate, ids, stats, games, fetched, bonuses=_bonuses(context, slate))
        if pool.live:
            pool.notes.append(f"Points so far are from Sleeper, {ago(context.now - fetched)}.")
    if not pool.live:
        pool.notes.append("I have no live stats, so games that have begun count as projected.")


def _bonuses(context: Context, slate: Slate) -> bool:
    return slate.format.site != "FanDuel" or context.app.settings.fanduel_bonuses


def _uploaded(slate: Slate, rows: Sequence[Projection], pool: Pool) -> Source:
    matched = match_projections(slate, rows)
    if rows and len(matched.unclear) > len(matched.points):
        raise InputError(
            "Your projections give most players several different figures. Keep one week's rows."
        )
    if rows and not matched.points:
        raise InputError(
            f'Your projections name nobody on this slate; the first is "{rows[0].name}".'
            " Check that they are for these games."
        )
    if is_for_other_games(slate, matched):
        raise InputError(
            "The opponents in your projections are not those of this slate. Send this week's."
        )
    for problem, faulty in (
        ("fit nobody on this slate", matched.unmatched),
        ("are ambiguous (add team and position, and keep one row each)", matched.unclear),
    ):
        if names := list(dict.fromkeys(row.name for row in faulty)):
            pool.unmatched += names
            pool.warnings.append(f"Projections that {problem}: {listing(names, most=8)}.")
    if matched.elsewhere:
        skipped = count(matched.elsewhere, "projection")
        pool.details.append(f"Skipped {skipped} for other games or positions.")
    if sum(points > _SEASON_TOTAL for points in matched.points.values()) > 5:
        raise InputError("Your projections look like season totals. Send one week's points.")
    for index, row in matched.rows.items():
        if row.status and index not in pool.out:
            pool.statuses[index] = row.status
        if row.rules:
            pool.rules[index] = row.rules
    pool.zeroed = zeroed(slate, matched.points)
    # Tried now, so that a file with a rule that cannot be read is not kept.
    if pool.rules:
        trial = RuleBook(slate, 100)
        trial.read_lines(pool.rules)
        trial.wishes()
    if any(row.adjustment for row in rows):
        pool.details.append(f"I rescored your projections' receptions as {slate.format.site} does.")
    return Source("upload", "your upload", matched.points)


def _stored(context: Context, nfl: NflStore, slate: Slate, known: Mapping[int, Player]) -> Source:
    if slate.week is None or (lines := nfl.projections(*slate.week)) is None:
        return Source("store", "", {})
    site, (season, week) = slate.format.site, slate.week
    points = site_points(lines, site, bonuses=_bonuses(context, slate))
    age = ago(context.now - nfl.fetched("projections")[slate.week])
    words = f"Sleeper for week {week} of {season}, fetched {age}"
    return Source(
        "store",
        "the demo league" if slate.world == "demo" else words,
        {index: points[player.id] for index, player in known.items() if points.get(player.id)},
    )


def _name_sources(
    slate: Slate, sources: Sequence[Source], ranks: Mapping[int, int], pool: Pool
) -> None:
    main, *others = sorted(set(ranks.values()))
    pool.source = sources[main].key
    parts = [f"Projections: {sources[main].words}."]
    for rank in others:
        players = [index for index in ranks if ranks[index] == rank]
        parts.append(f"For {_dearest(slate, players)}: {sources[rank].words}.")
    if pool.source == "averages":
        parts.append(
            "Averages know nothing of matchups or new roles; upload projections if you can."
        )
    pool.notes.insert(0, " ".join(parts))


def _dearest(slate: Slate, players: Collection[int]) -> str:
    ordered = sorted(players, key=lambda index: (-slate.players[index].salary, index))
    return listing([slate.players[index].name for index in ordered], most=4)
