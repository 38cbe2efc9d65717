"""The chances that the commands show, beside what the same lineups really did.

Each week's lineups are chosen and judged by `Arena`, as in the commands, with coefficients that
were fitted without that week. ESPN's projections stand in for the store's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.dfs.arena import Arena, Verdict
from analytics.dfs.contest import PRESETS, ContestKind
from analytics.dfs.field import FieldSampler
from analytics.dfs.ownership import forecast_ownership
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats
from analytics.seeds import generator_for
from benchmarks.contests.crowd import standard_error
from benchmarks.contests.data import Recorded, Week, recorded_contests
from benchmarks.contests.entries import arena_of, best_by
from benchmarks.contests.fits import KINDS, crowd_without
from benchmarks.figures import Figure, at_most, between

ENTRIES = 20
_NOISE = 0.25
VENDOR, NOISY, AVERAGES = "a vendor's", "the same with 25% noise", "season averages"
PLAYING, STORE = "season averages of those who were to play", "no upload"


@dataclass(frozen=True, eq=False)
class Trial:
    """One week's entries, chosen by one kind of projections."""

    recorded: Recorded
    arena: Arena
    lineups: list[Lineup]
    # The real scores of the rest of the field.
    opponents: Floats

    @cached_property
    def simulated_lead(self) -> float:
        return self.arena.lead(self.lineups, generator_for(self.recorded.name, "judging"))

    @property
    def scores(self) -> Floats:
        return self.recorded.scored[np.array(self.lineups)].sum(axis=1)

    @property
    def prizes(self) -> Floats:
        everyone = np.concatenate([self.scores, self.opponents])
        return self.arena.contest.prizes(self.scores, everyone)


@cache
def weeks_of(data: Path, kind: ContestKind) -> list[Recorded]:
    """List one contest of that kind for each week: of several, the one with most entries."""
    found = [each for each in recorded_contests(data) if each.kind == kind and each.is_full_slate]
    found.sort(key=lambda each: each.contest.size if each.standings else 0)
    weeks = sorted({each.week: each for each in found}.values(), key=lambda each: each.week)
    if kind == "tournament":
        return weeks
    # These weeks have but one source of projections, which then plays the store's part.
    return [replace(each, independent=each.market.points) for each in weeks]


def uploads(each: Recorded) -> dict[str, Floats]:
    """List the projections that a user might have chosen that week's lineups by."""
    found = {}
    if each.has_projections:
        points = each.market.points
        noise = generator_for(each.week, "noise").standard_normal(len(points))
        found = {VENDOR: points, NOISY: points * np.maximum(1 + _NOISE * noise, 0.05)}
        if each.averages is not None:
            has_game = [bool(player.opponent) for player in each.market.slate.players]
            found |= {AVERAGES: each.averages * has_game, PLAYING: each.averages * (points > 0)}
    if each.independent is not None:
        found[STORE] = each.independent
    return found


@cache
def opponents(data: Path, each: Recorded) -> Floats:
    """Give the field's real scores. Where only its ownership survives, it is drawn to match."""
    return each.placed.standings.points if each.standings else drawn_opponents(data, each)


def drawn_opponents(data: Path, each: Recorded) -> Floats:
    """Score a field that is drawn to match the real ownership, on the real points."""
    usual = forecast_ownership(each.plain, crowd_without(data, each.week, each.kind), each.kind)
    sampler = FieldSampler(replace(usual, alpha=each.whole), generator_for(each.name, "field"))
    field = sampler.draw(PRESETS[each.kind].size - ENTRIES, each.whole)
    return np.repeat(each.scored[field.lineups].sum(axis=1), field.counts)


@cache
def trial(data: Path, each: Recorded, upload: str) -> Trial:
    others = opponents(data, each)
    # Our entries are added to the recorded ones.
    contest = PRESETS[each.kind].contest(len(others) + ENTRIES)
    arena = arena_of(data, each, contest, ENTRIES, uploads(each)[upload])
    return Trial(each, arena, arena.choose(each.kind, generator_for(each.name, "choosing")), others)


def leads(data: Path, kind: ContestKind, without: Week | None = None) -> tuple[float, float, float]:
    """Give the lead over the field of lineups that were chosen and judged by the same projections:
    in simulations, really, and the real one's standard error."""
    weeks = [each for each in weeks_of(data, kind) if each.independent is not None]
    trials = [trial(data, each, STORE) for each in weeks if each.week != without]
    real = [each.scores.mean() - each.opponents.mean() for each in trials]
    return np.mean([each.simulated_lead for each in trials]), np.mean(real), standard_error(real)


def fitted_edge(data: Path, kind: ContestKind, without: Week | None = None) -> float:
    """Fit the share of a simulated lead that is real. The doubt goes to the user's money."""
    simulated, real, error = leads(data, kind, without)
    return float(np.clip((real - error) / simulated, 0, 1)) if simulated > 0 else 0.0


def shown(data: Path, played: Trial) -> Verdict:
    each, arena = played.recorded, played.arena
    if each.independent is not None:
        arena.trust = replace(arena.trust, edge=fitted_edge(data, each.kind, each.week))
    return arena.judge(played.lineups, generator_for(each.name, "judging"))


def chances(data: Path, contests: Sequence[Recorded]) -> Iterator[Figure]:
    """Report the chances shown and the real rates, by kind of contest and of projections."""
    wanted = {each.week for each in contests}
    for kind in KINDS:
        weeks = [each for each in weeks_of(data, kind) if each.week in wanted]
        checked = [each for each in weeks if each.independent is not None]
        rows = (
            (VENDOR, NOISY, AVERAGES, PLAYING, STORE) if kind == "tournament" else (VENDOR, NOISY)
        )
        yield from _table(data, f"{kind}s", checked, rows)
        if checked:
            simulated, real, error = leads(data, kind)
            title = f"{kind}s, {STORE}: real lead over the field in points"
            yield Figure(f"{title} (±{error:.1f}; simulated {simulated:.1f})", real)
        if kind == "tournament":
            yield from _against_plain(data, checked)
            alone = [each for each in weeks if each.independent is None]
            yield from _table(data, f"{kind}s with no second source", alone, rows[:3])


def drawn_cash_lines(data: Path, contests: Sequence[Recorded]) -> Iterator[Figure]:
    """Check, where real tournament fields survive, the drawn ones that stand in elsewhere."""
    level = 1 - PRESETS["tournament"].contest().cash_chance
    errors = [
        np.quantile(drawn_opponents(data, each), level) - np.quantile(opponents(data, each), level)
        for each in contests
        if each.standings and each.kind == "tournament" and each.is_full_slate
    ]
    if errors:
        title = f"fields drawn to real ownership, {len(errors)} tournaments: cash line's error"
        yield Figure(f"{title} in points (at most {np.abs(errors).max():.1f})", np.mean(errors))


def _table(
    data: Path, title: str, weeks: Sequence[Recorded], rows: Sequence[str]
) -> Iterator[Figure]:
    cashes = {}
    for upload in rows:
        own = [each for each in weeks if upload in uploads(each)]
        if not own:
            continue
        frame = pd.DataFrame([_measures(data, trial(data, each, upload)) for each in own])
        frame.index = [each.week[0] for each in own]
        name, cashes[upload] = f"{title}, {upload}, {len(own)} weeks", frame["shown cash"]
        for measure in ("cash", "loss", "return"):
            ours, real = frame[f"shown {measure}"].mean(), frame[f"real {measure}"]
            error = standard_error(real)
            label = f"{name}: % {measure}, simulated (real: {real.mean():.1f} ± {error:.1f})"
            # With nothing to judge by, the chance is the usual one and no forecast.
            if measure == "cash" and own[0].independent is not None and len(own) > 1:
                yield between(label, ours, real.mean() - 2 * error, real.mean() + 2 * error)
            else:
                yield Figure(label, ours)
        for season, part in frame.groupby(level=0):
            real = f"{part['real cash'].mean():.1f} ± {standard_error(part['real cash']):.1f}"
            label = f"  {len(part)} weeks of {season}: % cash, simulated (real: {real})"
            yield Figure(label, part["shown cash"].mean())
    if NOISY in cashes:
        rises = cashes[NOISY].to_numpy() - cashes[VENDOR].to_numpy()
        yield at_most(f"{title}: points that noise adds to the chance", rises.mean(), 0)
        yield Figure(f"  weeks in which it adds any (at most {rises.max():.1f})", sum(rises > 0))


def _measures(data: Path, played: Trial) -> dict[str, float]:
    verdict, prizes, fee = shown(data, played), played.prizes, played.arena.contest.fee
    shares = {
        "shown cash": verdict.cash_chance,
        "real cash": np.mean(prizes > 0),
        "shown loss": verdict.outcomes.loss_chance,
        "real loss": prizes.mean() < fee,
        "shown return": verdict.outcomes.prizes.mean() / (len(prizes) * fee) - 1,
        "real return": prizes.mean() / fee - 1,
    }
    return {name: 100 * float(share) for name, share in shares.items()}


def _against_plain(data: Path, weeks: Sequence[Recorded]) -> Iterator[Figure]:
    gains = []
    for each in weeks:
        ours = trial(data, each, STORE)
        plain = replace(ours, lineups=best_by(each, each.independent, ENTRIES, stack=1))
        cashed = np.mean(ours.prizes > 0) - np.mean(plain.prizes > 0)
        gains.append((ours.scores.mean() - plain.scores.mean(), 100 * cashed))
    for name, values in zip(("points", "% cashed"), np.transpose(gains), strict=False):
        title = f"tournaments, {len(weeks)} weeks: real {name} over plain projections with a stack"
        yield Figure(f"{title} (±{standard_error(values):.1f})", values.mean())
