"""The players' scores on a slate, from the model of players, with means shrunk to the market."""

from dataclasses import replace

import numpy as np

from analytics.dfs.crowd import Trust
from analytics.dfs.market import Market
from analytics.dfs.sites import SCORING
from analytics.league.nfl import Player
from analytics.players.calibration import LEAST_MEAN, Floats
from analytics.players.forecast import Forecast
from analytics.players.levels import weekly_outlooks
from analytics.players.model import PlayerModel
from analytics.players.outlook import Outlook
from analytics.players.scaling import REFERENCE_SCORING

# The market says little of anyone who is projected for less.
REGULAR = 5.0


def outlooks(market: Market, model: PlayerModel) -> list[Outlook]:
    """Give each of the market's players his outlook by the model of players."""
    points = market.points.tolist()
    players = [
        Player(str(i), p.name, (p.position,), p.team if points[i] else None, market.injuries.get(i))
        for i, p in enumerate(market.slate.players)
    ]
    return weekly_outlooks(model, players, points, _scoring(market), market.lines)


def market_terms(market: Market, means: Floats, owned: Floats) -> Floats:
    """Give what salary and ownership say beyond each mean, as [player, 2] for `Trust` to weigh."""
    terms = np.zeros((len(means), 2))
    salaries = market.salaries[: len(means)] / 1000
    for position in np.unique(market.positions):
        rows = (market.positions == position) & (market.points * market.scale >= REGULAR)
        if rows.sum() < 4:
            continue
        known = np.column_stack([np.ones(rows.sum()), salaries[rows], means[rows]])
        terms[rows, 0] = -_unexplained(means[rows], known[:, :2])
        terms[rows, 1] = _unexplained(np.sqrt(owned[rows]), known)
    return terms


def forecast_scores(market: Market, model: PlayerModel, trust: Trust, owned: Floats) -> Forecast:
    """Forecast the players' joint scores. `owned` is each player's forecast ownership."""
    calibrated = outlooks(market, model)
    means = np.array([outlook.level for outlook in calibrated])
    shrunk = means + market_terms(market, means, owned) @ (trust.salary, trust.ownership)
    shrunk = np.maximum(shrunk, LEAST_MEAN) * (means > 0)
    opponents = {p.team: p.opponent or "" for p in market.slate.players}
    return Forecast(
        model,
        [
            replace(outlook, level=mean, this_week=mean)
            for outlook, mean in zip(calibrated, shrunk.tolist(), strict=True)
        ],
        [{team: opponent or team for team, opponent in opponents.items()}],
        _scoring(market),
    )


def _scoring(market: Market) -> dict[str, float]:
    site = SCORING[market.slate.format.site]
    return {**REFERENCE_SCORING, **{stat: site[stat] for stat in ("rec", "pass_int", "fum_lost")}}


def _unexplained(values: Floats, by: Floats) -> Floats:
    rest: Floats = values - by @ np.linalg.lstsq(by, values)[0]
    return rest
