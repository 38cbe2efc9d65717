"""Invented slates, as values and as the sites' files."""

import csv
import io
from dataclasses import replace

import numpy as np

from analytics.dfs.slate import Slate, SlatePlayer
from bot.replies.reply import File

TEAMS = ("DET", "KC", "CHI", "GB", "NO", "JAX", "SF", "SEA")
DEPTH = ("QB", "QB", "RB", "RB", "RB", "WR", "WR", "WR", "WR", "WR", "TE", "TE", "DEF")
DK_HEADER = [
    "Position",
    "Name + ID",
    "Name",
    "ID",
    "Roster Position",
    "Salary",
    "Game Info",
    "TeamAbbrev",
    "AvgPointsPerGame",
]
FD_HEADER = [
    "Id",
    "Position",
    "Nickname",
    "FPPG",
    "Salary",
    "Game",
    "Team",
    "Injury Indicator",
    "Roster Position",
]


def invent_slate(kind="dk-classic", games=3, seed=0, depth=DEPTH, step=100):
    rng = np.random.default_rng(seed)
    slate = Slate(kind, ())
    single = slate.format.has_captain
    teams = TEAMS[: 2 if single else 2 * games]
    typical = slate.format.cap / slate.format.size
    players = []
    for side, team in enumerate(teams):
        for place, position in enumerate([*depth, *(["K"] if single or "kicker" in kind else [])]):
            salary = round(typical * rng.uniform(0.4, 1.6) / step) * step
            number = 101 + len(players)
            player = SlatePlayer(
                id=str(number) if kind.startswith("dk") else f"12345-{number}",
                name=f"{team.title()} {position.title()}{'abcdefghijklmnopqrstuvwxyz'[place]}",
                position=position,
                team=team,
                salary=salary,
                opponent=teams[side ^ 1],
                at_home=bool(side % 2),
                average=round(14 * salary / typical + rng.normal(0, 3), 2),
            )
            if kind in ("dk-showdown", "fd-single"):
                player = replace(player, captain_salary=salary * 3 // 2)
            if kind == "dk-showdown":
                player = replace(player, captain_id=str(number + 1000))
            players.append(player)
    return replace(slate, players=tuple(players))


def averages(slate):
    return [player.average for player in slate.players]


def salary_rows(slate, when=lambda player: "11/03/2019 01:00PM ET"):
    single = slate.format.has_captain
    if slate.format.site == "FanDuel":
        rows = [[*FD_HEADER, *(["MVP 1.5x Salary"] if slate.kind == "fd-single" else [])]]
        for p in slate.players:
            role = "MVP - 1.5X Points/AnyFLEX" if single else p.position
            who = [p.id, p.position.replace("DEF", "D"), p.name, p.average, p.salary]
            injury = "O" if p.status == "out" else ""
            rows.append([*who, "@".join(p.game), p.team, injury, role, p.captain_salary])
        return rows
    rows = [DK_HEADER]
    for p in slate.players:
        position = p.position.replace("DEF", "DST")
        lines = [(p.captain_id, "CPT", p.captain_salary)] if single else []
        game = "In Progress" if p.status == "started" else f"{'@'.join(p.game)} {when(p)}"
        for number, role, salary in [*lines, (p.id, "FLEX" if single else position, p.salary)]:
            who = [position, f"{p.name} ({number})", p.name, number]
            rows.append([*who, role, salary, game, p.team, p.average])
    return rows


def entries_rows(slate, entries, **options):
    """Entries on the left and the players on the right, sharing lines as the sites' files do."""
    rules = slate.format
    left = [[*rules.entry_headers, *(slot.header or slot.name for slot in rules.slots)]]
    left += [[9000 + n, "Contest", 77, "$5", *cells] for n, cells in enumerate(entries)]
    right = [["Instructions"], ["1. Edit, then upload"], [], *salary_rows(slate, **options)]
    left += [[""] * len(left[0])] * (len(right) - len(left))
    return [[*a, "", *b] for a, b in zip(left, right, strict=True)]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def as_file(rows, name="file.csv"):
    return File(name, as_csv(rows))


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode())))
