"""What to ask: each declared command once, with its declared example unless that needs more."""

import csv
import gzip
import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.load.changing import Changing
from benchmarks.load.services import LiveSized, MidSeason, starters
from benchmarks.load.stage import member_id, server_id
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Command
from testbed.draft_night import without_platform_keepers
from testbed.generated import LEAGUE_ID, GeneratedService
from testbed.loopback import Request

Options = dict[str, object]
_TYPES = {"integer": int, "number": float, "flag": lambda text: text.lower() == "true"}
# They start the draft, or undo what the others need.
_LAST = (
    "admin draft",
    "draft pick",
    "draft undo",
    "team unlink",
    "admin import",
    "admin disconnect",
)


@dataclass(frozen=True)
class Scene:
    name: str
    service: Changing
    league: str
    slate: Path
    lineups: int
    rules: Options


@dataclass(frozen=True)
class Case:
    command: Command
    options: Options = field(default_factory=dict)
    variant: str = ""
    # Work of many seconds, which shows its progress and is timed once.
    is_long: bool = False
    # What takes a button's place in the terminal.
    in_terminal: Options = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"{self.command.name} {self.variant}".strip()

    @staticmethod
    def scope(folder: Path) -> list[str]:
        """The terminal's options that say where the league is, and where files go."""
        return [f"--out={folder}", f"--server={server_id(0)}"]

    def typed(self, folder: Path) -> list[str]:
        """As the terminal takes it. Uploads are written to the folder."""
        words = [*self.command.name.split(), *self.scope(folder)]
        for name, value in ({"team": "1"} | self.options | self.in_terminal).items():
            if isinstance(value, tuple):
                (folder / value[0]).write_bytes(value[1])
                value = folder / value[0]
            words.append(f"--{name}" if value is True else f"--{name}={value}")
        return words


def small_scene(data: Path, inputs: Inputs) -> Scene:
    if league := inputs.small_league:
        service = MidSeason(data, league)
    else:
        service, league = GeneratedService(datetime.now(UTC)), LEAGUE_ID
        without_platform_keepers(service)
    slate = data / "dfs" / "slates" / inputs.small_slate
    return Scene("small", Changing(LiveSized(service, data)), league, slate, 3, {"keepers": 3})


def large_scene(data: Path, inputs: Inputs) -> Scene:
    service = Changing(LiveSized(MidSeason(data, inputs.large_league), data))
    slate = data / "dfs" / "slates" / inputs.large_slate
    return Scene("large", service, inputs.large_league, slate, 150, {})


def salary_file(path: Path, number: int) -> tuple[str, bytes]:
    """Make an upload that differs for each number, so that no work on another can serve it."""
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    rows[0]["Salary"] = int(rows[0]["Salary"]) - 100 * number
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return "DKSalaries.csv", text.getvalue().encode()


def cases(scene: Scene) -> tuple[list[Case], list[Case]]:
    """Those that set the league up, and those to time."""
    connect = Case(COMMANDS["admin connect"], {"league": scene.league}, is_long=True)
    link = Case(COMMANDS["team link"], {"team": "1"})
    special = [connect, link, *_league_cases(scene), *_slate_cases(scene)]
    names = [*(name for name in COMMANDS if name not in _LAST), *_LAST]
    setting_up = [connect, link]
    if scene.rules:
        setting_up.append(Case(COMMANDS["admin rules"], scene.rules | {"confirm": True}))
    return setting_up, [
        case
        for name in names
        for case in [case for case in special if case.command.name == name] or [_example(name)]
    ]


def _example(name: str) -> Case:
    command = COMMANDS[name]
    kinds = {option.name: option.kind for option in command.options}
    typed = re.findall(r"([\w-]+):(.+?)(?= [\w-]+:|$)", command.example)
    plain = [(key, text) for key, text in typed if kinds[key] in ("text", *_TYPES)]
    return Case(command, {key: _TYPES.get(kinds[key], str)(text) for key, text in plain})


def _league_cases(scene: Scene) -> list[Case]:
    mine, theirs = ([*starters(scene.service, scene.league, team).values()] for team in (1, 2))
    deal = {"give": ", ".join(mine[1:3]), "get": ", ".join(theirs[1:3])}
    projections = "\n".join(["Player,Points", *(f"{name},14" for name in mine + theirs)]).encode()
    upload = {"file": ("mine.csv", projections), "kind": "projections", "week": 10}
    name = json.loads(scene.service(Request(f"v1/league/{scene.league}")))["name"]
    return [
        Case(COMMANDS["trade check"], {"give": "1", "get": "20, 30"}, "of picks"),
        Case(COMMANDS["trade check"], deal, "of players"),
        Case(COMMANDS["trade review"], deal | {"proposer": "1", "partner": "2"}),
        Case(COMMANDS["player show"], {"name": mine[1]}),
        Case(COMMANDS["player compare"], {"names": deal["give"]}),
        Case(COMMANDS["player rankings"]),
        Case(COMMANDS["keepers declare"], {"players": mine[1]}),
        Case(COMMANDS["draft pick"], {"player": theirs[5]}),
        Case(COMMANDS["admin keeper"], {"player": mine[1], "cost": 5}),
        Case(COMMANDS["admin player"], {"name": theirs[1], "until": "season"}),
        Case(COMMANDS["admin link"], {"member": member_id(0, 2), "team": "2"}),
        Case(COMMANDS["admin disconnect"], in_terminal={"confirm": name}),
        Case(COMMANDS["league history"]),
        Case(COMMANDS["league history"], {"versus": "2"}, "of a rivalry"),
        Case(COMMANDS["admin rules"]),
        Case(COMMANDS["admin sync"], is_long=True),
        Case(COMMANDS["admin post"], {"post": "weekly"}),
        Case(COMMANDS["admin import"], upload),
    ]


def _slate_cases(scene: Scene) -> list[Case]:
    path = scene.slate / "salaries.csv"
    slates = [{"salaries": salary_file(path, number)} for number in range(4)]
    wanted = slates[1] | {"count": scene.lineups}
    contest = slates[2] | {"count": scene.lineups, "goal": "tournament"}
    largest = max(scene.slate.glob("standings-*.gz"), key=lambda file: file.stat().st_size)
    standings = gzip.decompress(largest.read_bytes())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("standings.csv", standings)
    winner = standings.decode().splitlines()[1].split(",")[5]
    players = ", ".join(re.split(r"\s*\b(?:QB|RB|WR|TE|FLEX|DST) ", winner.strip())[1:])
    entered = slates[3] | {"players": players, "contest": "double-up"}
    results = slates[0] | {"standings": ("standings.zip", packed.getvalue())}
    return [
        Case(COMMANDS["dfs lineups"], wanted, "for points"),
        Case(COMMANDS["dfs lineups"], contest, "for a tournament", True),
        Case(COMMANDS["dfs simulate"], entered | slates[1], "of the lineups' slate"),
        Case(COMMANDS["dfs simulate"], entered, "of a new slate"),
        Case(COMMANDS["dfs results"], results, is_long=True),
    ]
