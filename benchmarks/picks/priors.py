"""python -m benchmarks.picks.priors: refit the shipped priors of the pick curves."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import click

from analytics.picks.drafts import DraftKind, held_drafts
from analytics.picks.fitting import PROGRAMS
from analytics.picks.history import History, pick_history, stats_years
from analytics.picks.priors import PRIORS_FILE
from analytics.picks.worth import Measure
from benchmarks.options import data_option
from bot.jobs.cmdstan import compiled_model
from bot.jobs.pick_fits import fit_prior
from bot.settings import Settings
from testbed.leagues import RecordedLeague, recorded_leagues


def histories_of(
    leagues: Iterable[RecordedLeague], measure: Measure, kind: DraftKind
) -> dict[str, History]:
    """By name, for each league that has finished a season after such a draft."""
    histories = {
        each.name: pick_history(
            each.league,
            held[-1],
            measure,
            each.nfl.stats_of(stats_years(each.league)),
            each.nfl.players(),
        )
        for each in leagues
        if (held := held_drafts(each.league, kind))
    }
    return {name: history for name, history in histories.items() if history.used}


@click.command()
@data_option
def main(data: Path) -> None:
    """Pool the drafts of every recorded league, and write analytics/picks/priors.json."""
    priors: dict[str, dict[str, object]] = {}
    with recorded_leagues(data) as leagues:
        for measure in get_args(Measure):
            executable = compiled_model(Settings().cache, PROGRAMS[measure])
            for kind in get_args(DraftKind):
                histories = list(histories_of(leagues, measure, kind).values())
                priors.setdefault(measure, {})[kind] = asdict(fit_prior(histories, executable))
                picks = sum(len(history.used) for history in histories)
                print(f"{measure}, {kind}: {picks} picks of {len(histories)} leagues")
    PRIORS_FILE.write_text(json.dumps(priors, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
