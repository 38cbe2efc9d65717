"""Each command through Discord, as the first question after a sync that changed the league."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.builds import Build
from benchmarks.commands.cases import Case, Scene
from benchmarks.figures import Figure, at_most, times_faster
from benchmarks.load.stage import Bot, member_id, serving
from testbed.checks import rows
from testbed.loopback import Loopback

_ASKER = member_id(0, 1)
_LATER_CALLS = 2
_TIMES_FASTER = 5
# These are also asked straight after a sync, while the bot is still preparing.
_ASKED_EARLY = (
    "trade check of players",
    "trade find",
    "draft suggest",
    "week matchup",
    "league odds",
)


@dataclass
class Timings:
    # Seconds, by the case's label.
    first: dict[str, float] = field(default_factory=dict)
    early: dict[str, float] = field(default_factory=dict)
    later: dict[str, float] = field(default_factory=dict)
    suggestion: dict[str, float] = field(default_factory=dict)
    # Work that shows its progress, and is not held to a second.
    long: dict[str, float] = field(default_factory=dict)
    # Why a case was refused; and the cases whose command or options the build does not have.
    refused: dict[str, str] = field(default_factory=dict)
    lacking: list[str] = field(default_factory=list)
    megabytes: float = 0
    late_kernels: int = 0
    # These would otherwise pass for commands that do not apply.
    crashes: int = 0


async def time_in_discord(
    build: Build,
    scene: Scene,
    setting_up: list[Case],
    asked: list[Case],
    home: Path,
    *,
    whole: bool,
) -> Timings:
    """Time each case's first call and, for the `whole` picture, the other ways of asking it."""
    timings = Timings()
    with Loopback(scene.service) as sleeper:
        store = sleeper.settings(home).store_path
        async with serving(build, sleeper, home) as bot:
            await bot.until_warm()
            loaded = len(bot.lines_with("[cache] data"))
            for case in setting_up:
                await bot.discord.answered(_ASKER, case.command.name, **case.options)
            await bot.until_idle()
            for case in asked:
                name = case.command.name
                if not bot.discord.declares(name, case.options):
                    timings.lacking.append(case.label)
                    continue
                if not whole and case.is_long:
                    continue
                # Of an admin's commands, only a post uses what other commands work out.
                if name == "admin post" or not name.startswith("admin"):
                    await _sync_a_change(bot, scene, store)
                await bot.until_idle()
                await _time_case(bot, case, timings, whole=whole)
                if case.label == _last_of_early(asked) and whole:
                    await _time_early(bot, scene, store, asked, timings)
            late = bot.lines_with("[cache] data")[loaded:]
            print(*late, sep="", end="")
            timings.late_kernels, timings.crashes = len(late), len(bot.lines_with("Traceback"))
            if refused := bot.lines_with("unlike what I expect"):
                raise RuntimeError(f"The bot answered without one of its feeds: {refused[0]}")
            timings.megabytes = bot.peak_megabytes()
    return timings


def _last_of_early(asked: list[Case]) -> str | None:
    """Find the case after which to ask early: later ones start a draft and undo the set-up."""
    return next((case.label for case in reversed(asked) if case.label in _ASKED_EARLY), None)


async def _sync_a_change(bot: Bot, scene: Scene, store: Path) -> None:
    before = rows(store, "SELECT revision FROM leagues")
    scene.service.change(scene.league)
    # Unlike /admin sync this leaves finished seasons alone, and so keeps within the rate limit.
    await bot.discord.answered(_ASKER, "admin connect", league=scene.league)
    if rows(store, "SELECT revision FROM leagues") == before:
        raise RuntimeError("The sync did not change the league.")


async def _time_case(bot: Bot, case: Case, timings: Timings, *, whole: bool) -> None:
    name = case.command.name
    first = await bot.discord.time(_ASKER, name, **case.options)
    if first.was_refused:
        timings.refused[case.label] = first.exchange.text
    elif case.is_long:
        timings.long[case.label] = first.answered
    else:
        timings.first[case.label] = first.answered
    if case.label not in timings.first or not whole:
        return
    later = [await bot.discord.time(_ASKER, name, **case.options) for _ in range(_LATER_CALLS)]
    # Some, such as /team unlink, can be done only once.
    if repeats := [call.answered for call in later if not call.was_refused]:
        timings.later[case.label] = statistics.mean(repeats)
    for option in (option.name for option in case.command.options if option.complete):
        typed = await bot.discord.time(_ASKER, name, typing=option, **{option: "ja"})
        timings.suggestion[case.label] = max(timings.suggestion.get(case.label, 0), typed.answered)


async def _time_early(
    bot: Bot, scene: Scene, store: Path, asked: list[Case], timings: Timings
) -> None:
    for case in asked:
        if case.label in _ASKED_EARLY and case.label in timings.first:
            await bot.until_idle()
            await _sync_a_change(bot, scene, store)
            timed = await bot.discord.answered(_ASKER, case.command.name, **case.options)
            timings.early[case.label] = timed.answered


def discord_figures(ours: Timings) -> Iterator[Figure]:
    yield at_most("peak memory, MB", ours.megabytes, 550)
    yield at_most("kernels loaded after the warm-up", ours.late_kernels, 0)
    for way, taken, limit in (
        ("Discord, first call", ours.first, 0.25),
        ("Discord, later calls", ours.later, 0.25),
        ("Discord, before preparing has ended", ours.early, 1),
        ("autocomplete", ours.suggestion, 0.1),
    ):
        if taken:
            slowest = max(taken, key=taken.__getitem__)
            yield Figure(f"{way}: median of {len(taken)}, s", statistics.median(taken.values()))
            yield at_most(f"{way}: slowest ({slowest}), s", taken[slowest], limit)
    for label, seconds in ours.long.items():
        yield Figure(f"Discord, with progress shown: {label}, s", seconds)
    yield at_most("Discord: crashes", ours.crashes, 0)
    if refused := ours.refused:
        yield Figure(f"not timed, as they do not apply ({', '.join(refused)})", len(refused))


def discord_ratios(ours: Timings, theirs: Timings) -> Iterator[Figure]:
    """Hold our slowest first call, and that of the new commands, to the other build's slowest."""
    # A command that only they answer would otherwise just drop out of our figures.
    yield at_most(
        "commands that only the other build answered", len(theirs.first.keys() - ours.first), 0
    )
    if not theirs.first:
        return
    their_slowest = max(theirs.first, key=theirs.first.__getitem__)
    for what, labels in (
        ("slowest first call", [label for label in ours.first if label not in theirs.lacking]),
        ("slowest new command", [label for label in ours.first if label in theirs.lacking]),
    ):
        if labels:
            slowest = max(labels, key=ours.first.__getitem__)
            name = f"{what} ({slowest}, against {their_slowest})"
            yield times_faster(
                name, ours.first[slowest], theirs.first[their_slowest], _TIMES_FASTER
            )
    yield Figure("the other build's peak memory, MB", theirs.megabytes)
