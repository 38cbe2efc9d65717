"""An invented football league: its teams, its players, and how their seasons go."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

WEEKS = 18

TOWNS = (
    *("Ashby", "Bexley", "Corvale", "Dunmore", "Elkhorn", "Fallow", "Glenrock", "Harlow"),
    *("Ivybridge", "Juniper", "Kestrel", "Lorne", "Marlow", "Norwick", "Orchard", "Pembry"),
    *("Quarry", "Redfern", "Sable", "Thorne", "Upton", "Vesper", "Wexford", "Yarrow"),
    *("Zephyr", "Bramble", "Crowley", "Drummond", "Emberly", "Foxhall", "Greylock", "Hollis"),
)
# No real team has four letters.
TEAMS = tuple(town[:4].upper() for town in TOWNS)

_FIRST_NAMES = (
    *("Abel", "Boone", "Cass", "Dario", "Ellis", "Flint", "Gideon", "Hugo", "Ivo", "Jory"),
    *("Kip", "Lyle", "Milo", "Nico", "Otis", "Pace", "Quill", "Rafe", "Silas", "Tobin"),
    *("Ulric", "Vance", "Wade", "Xavi", "Yuri", "Zane"),
)
_STEMS = ("Ald", "Birch", "Cald", "Dun", "Fen", "Gar", "Hath", "Kel", "Lock", "Mer", "Oak", "Pen")
_ENDINGS = ("bury", "combe", "dale", "gate", "holt", "mere", "rick", "shaw", "stow", "wick")

# Half-PPR points a game down each team's depth chart.
_DEPTH_CHART = {
    "QB": (17.0, 2.5),
    "RB": (12.5, 6.5, 3.0, 1.5),
    "WR": (12.0, 8.5, 5.5, 3.2, 2.0, 1.2),
    "TE": (7.0, 2.5),
    "K": (8.0,),
    "DEF": (7.0,),
}
# How much players in one role differ, and how much one player's weeks do, as shares of the mean.
_TALENT_SPREAD = {"QB": 0.16, "RB": 0.3, "WR": 0.25, "TE": 0.3, "K": 0.08, "DEF": 0.12}
_WEEKLY_SPREAD = {"QB": 0.4, "RB": 0.6, "WR": 0.65, "TE": 0.7, "K": 0.5, "DEF": 0.7}

SCORING = {
    "pass_yd": 0.04,
    "pass_td": 4.0,
    "rush_yd": 0.1,
    "rush_td": 6.0,
    "rec": 0.5,
    "rec_yd": 0.1,
    "rec_td": 6.0,
    "fgm_30_39": 3.0,
    "xpm": 1.0,
    "sack": 1.0,
    "int": 2.0,
}
# Where each position's points come from.
_SHARES = {
    "QB": {"pass_yd": 0.52, "pass_td": 0.35, "rush_yd": 0.13},
    "RB": {"rush_yd": 0.47, "rush_td": 0.26, "rec": 0.11, "rec_yd": 0.16},
    "WR": {"rec": 0.2, "rec_yd": 0.56, "rec_td": 0.24},
    "TE": {"rec": 0.23, "rec_yd": 0.51, "rec_td": 0.26},
    "K": {"fgm_30_39": 0.7, "xpm": 0.3},
    "DEF": {"sack": 0.5, "int": 0.5},
}


@dataclass(frozen=True)
class Athlete:
    """An invented player. `role` is the level of scoring of his place on the depth chart."""

    id: str
    first_name: str
    last_name: str
    position: str
    team: str
    role: float

    def stat_line(self, points: float) -> dict[str, float]:
        """Invent stats that score these points at his position."""
        shares = _SHARES[self.position]
        return {stat: round(points * share / SCORING[stat], 2) for stat, share in shares.items()}


@dataclass(frozen=True)
class FootballSeason:
    """One invented NFL season. Arrays are by athlete, and then by week from 0."""

    preseason: NDArray[np.float64]
    projected: NDArray[np.float64]
    scored: NDArray[np.float64]
    hurt: NDArray[np.bool_]
    # Each week's (home, away) teams.
    games: list[list[tuple[str, str]]]


def invent_athletes(rng: np.random.Generator) -> list[Athlete]:
    """Invent every team's players."""
    names = list(product(_FIRST_NAMES, map("".join, product(_STEMS, _ENDINGS))))
    unused = (names[index] for index in rng.permutation(len(names)))
    athletes: list[Athlete] = []
    for (town, team), (position, roles) in product(
        zip(TOWNS, TEAMS, strict=True), _DEPTH_CHART.items()
    ):
        for role in roles:
            first, last = (town, "Defence") if position == "DEF" else next(unused)
            athlete_id = team if position == "DEF" else str(900_001 + len(athletes))
            athletes.append(Athlete(athlete_id, first, last, position, team, role))
    return athletes


def play_seasons(
    athletes: list[Athlete], count: int, rng: np.random.Generator
) -> list[FootballSeason]:
    """Invent `count` seasons in a row: schedules, injuries, projections and scores."""
    size = len(athletes)
    role = np.array([athlete.role for athlete in athletes])
    spread = np.array([_TALENT_SPREAD[athlete.position] for athlete in athletes])
    shape = np.array([[_WEEKLY_SPREAD[athlete.position] ** -2] for athlete in athletes])
    talent = rng.normal(size=size)
    seasons = []
    for _ in range(count):
        talent = 0.75 * talent + 0.66 * rng.normal(size=size)
        expected = role * np.exp(spread * talent - spread**2 / 2)
        level = expected * np.exp(0.8 * spread * rng.normal(size=size) - (0.8 * spread) ** 2 / 2)
        games, hurt = _schedule(rng), _injuries(athletes, rng)
        active = [{team for game in week for team in game} for week in games]
        plays = (
            np.array([[athlete.team in week for week in active] for athlete in athletes]) & ~hurt
        )
        # Projections learn a player's true level as the weeks go by.
        learnt = np.arange(WEEKS) / (np.arange(WEEKS) + 4)
        projected = expected[:, None] + learnt * (level - expected)[:, None]
        scored = level[:, None] * rng.gamma(shape, 1 / shape, (size, WEEKS))
        seasons.append(
            FootballSeason(16 * expected, projected * plays, scored * plays, hurt, games)
        )
    return seasons


def _schedule(rng: np.random.Generator) -> list[list[tuple[str, str]]]:
    byes = rng.permutation(len(TEAMS)) // 4 + 5
    weeks = []
    for week in range(WEEKS):
        playing = [TEAMS[index] for index in rng.permutation(len(TEAMS)) if byes[index] != week]
        weeks.append(list(zip(playing[::2], playing[1::2], strict=True)))
    return weeks


def _injuries(athletes: list[Athlete], rng: np.random.Generator) -> NDArray[np.bool_]:
    risk = np.array([0.0 if athlete.position in ("K", "DEF") else 0.04 for athlete in athletes])
    hurt = np.zeros((len(athletes), WEEKS), dtype=np.bool_)
    for week in range(1, WEEKS):
        hurt[:, week] = rng.random(len(athletes)) < np.where(hurt[:, week - 1], 0.7, risk)
    return hurt
