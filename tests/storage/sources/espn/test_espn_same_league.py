"""One league, connected from both platforms."""

import re
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Access, Needs
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, ask
from testbed.generated import LEAGUE, LEAGUE_ID, Clock
from testbed.generated_espn import ADDRESS, GeneratedEspn, add_trade
from testbed.loopback import Loopback

ON_SLEEPER, ON_ESPN = replace(ANN, server="2"), ANN


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    service = GeneratedEspn(seasons=2)
    service.replies["v1/league/1000004"]["previous_league_id"] = None
    # ESPN sets up no draft before a league is renewed.
    del service.replies[f"{LEAGUE}/drafts"][0]
    for roster in service.replies[f"{LEAGUE}/rosters"]:
        del roster["keepers"]
    add_trade(service.seasons[2026], 9)
    home = tmp_path_factory.mktemp("both")
    with Loopback(service) as server, App(server.settings(home), clock=Clock()) as app:
        ask(app, "admin connect", league=ADDRESS)
        ask(app, "admin connect", replace(ADMIN, server="2"), league=LEAGUE_ID)
        yield app, service


def test_it_is_the_same_league(both):
    leagues = [Context(both[0], caller).league.seasons for caller in (ON_SLEEPER, ON_ESPN)]
    for sleeper, espn in zip(*leagues, strict=True):
        assert _comparable(espn) == _comparable(sleeper)
        assert espn.rules.scoring.items() >= sleeper.rules.scoring.items()
        assert not (espn.missing or espn.unmatched or espn.caveats)


# Rules that each platform has its own way, whatever the league.
_PLATFORM_HABITS = dict.fromkeys(
    ("bench_locks", "undroppable_list", "reserve_tags", "reserve_stay_tags", "tiebreaks")
)


def _comparable(season):
    (draft,) = season.drafts
    return [
        (season.year, season.status, season.last_scored_week),
        replace(season.rules, scoring={}, trade_deadline_week=None, **_PLATFORM_HABITS),
        [replace(team, accounts=(), players=sorted(team.players)) for team in season.teams],
        (replace(draft, id=""), draft.owners(season.traded_picks)),
        [
            [replace(s, game=0, outcome=None) for s in game]
            for w in range(18)
            for game in season.games(w)
        ],
        [move for move in season.transactions if move.kind == "waiver"],
        [(game.round, set(game.teams), game.winner, game.place) for game in season.bracket],
    ]


@pytest.mark.parametrize(
    "command",
    [c for c in COMMANDS.values() if c.needs >= Needs.LEAGUE and c.access is Access.MEMBER],
    ids=lambda command: command.name,
)
def test_every_member_command_that_answers_on_sleeper_answers_on_espn(both, command):
    app, service = both
    # Somebody whom Sleeper does not know starts for the asker, and another sits on the bench.
    entries = service.seasons[2026]["mRoster"]["teams"][2]["roster"]["entries"]
    entries[1]["playerId"], entries[-1]["playerId"] = 77, 78
    options = _options(command)
    outcomes = []
    for caller in (ON_SLEEPER, ON_ESPN):
        ask(app, "team link", caller, team="3")
        try:
            outcomes.append(bool(ask(app, command.name, caller, **options).headline))
        except InputError as error:
            outcomes.append(str(error).replace("ESPN", "Sleeper"))
    assert outcomes[1] is True or outcomes[1] == outcomes[0]
    assert outcomes[1] is True or command.name not in ("picks curve", "trade check", "league odds")


def _options(command):
    typed = dict(re.findall(r"([\w-]+):(.*?)(?= [\w-]+:|$)", command.example))
    kinds = {"integer": int, "number": float}
    required = [option for option in command.options if option.required]
    return {o.parameter: kinds.get(o.kind, str)(typed.get(o.name, "1")) for o in required}
