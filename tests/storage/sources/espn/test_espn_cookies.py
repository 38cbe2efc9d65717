"""A private league's cookies open a whole account: where they go, and where they never do."""

import logging
import traceback
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.context import Context
from bot.settings import load_settings
from storage.errors import UnavailableError
from testbed.asking import ADMIN, SERVER, ask
from testbed.generated_espn import ADDRESS, ESPN_LEAGUE_ID, swid
from testbed.loopback import Loopback, Response

S2 = "AEBsecret%2Fsession%3D"
# The host manages team 1, so ESPN's replies hold this cookie too.
SWID = swid(1)
PRIVATE = {"espn_league": ESPN_LEAGUE_ID, "espn_server": SERVER, "espn_s2": S2, "espn_swid": SWID}


@pytest.fixture
def app(server, service, clock, tmp_path):
    service.cookie = f"espn_s2={S2}; SWID={SWID}"
    with App(server.settings(tmp_path / "home", **PRIVATE), clock=clock) as running:
        yield running


def leaks(text):
    return "secret%2f" in text.lower() or SWID.strip("{}").lower() in text.lower()


def everything_in(error):
    causes = []
    while error:
        causes += [repr(error), *traceback.format_exception(error)]
        error = error.__cause__ or error.__context__
    return "".join(causes)


def signed(server):
    return [request for request in server.requests if request.headers["Cookie"]]


def test_they_go_to_that_league_alone_and_are_kept_nowhere(app, server, caplog):
    caplog.set_level(logging.DEBUG)
    replies = [ask(app, "admin connect", league=ADDRESS), ask(app, "admin sync")]
    context = Context(app, ADMIN)
    context.refresh()
    assert signed(server) == [path for path in server.requests if path.endswith(ESPN_LEAGUE_ID)]
    assert signed(server)
    assert not leaks(repr([replies, context.league, app.settings, app.settings.model_dump()]))
    assert not leaks(caplog.text + app.settings.model_dump_json())
    files = [file for file in app.settings.home.rglob("*") if file.is_file()]
    assert files
    assert not any(leaks(file.read_bytes().decode("latin-1")) for file in files)


def test_no_export_has_them(app):
    if "admin export" not in COMMANDS:
        pytest.skip("needs /admin export")
    ask(app, "admin connect", league=ADDRESS)
    assert not leaks(repr([file.content for file in ask(app, "admin export").files]))


def test_another_server_or_league_gets_none_even_if_espn_sets_some(app, server, service):
    def setting_cookies(request):
        found = service(request)
        headers = {"Set-Cookie": f"espn_s2={S2}; Path=/"}
        return Response(200, found, headers) if isinstance(found, bytes) else found

    server.answer = setting_cookies
    # A cookie jar ignores hosts that are given by number.
    by_name = server.url.replace("127.0.0.1", "localhost")
    app.settings = app.settings.model_copy(update={"espn_url": by_name})
    ask(app, "admin connect", league=ADDRESS)
    server.requests.clear()
    with pytest.raises(InputError, match=r"is private.*FRONTOFFICE_ESPN_SERVER=2 "):
        ask(app, "admin connect", replace(ADMIN, server="2"), league=ADDRESS)
    with pytest.raises(InputError, match="no football league"):
        ask(app, "admin connect", league=ESPN_LEAGUE_ID[:-1], platform="espn")
    assert server.requests
    assert signed(server) == []


def test_they_follow_no_redirect(app, server):
    with Loopback(lambda _: b"{}") as elsewhere:
        server.answer = lambda _: Response(302, headers={"Location": elsewhere.url})
        with pytest.raises(UnavailableError, match="302"):
            ask(app, "admin connect", league=ADDRESS)
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    "fault",
    [
        401,
        500,
        f'{{"teams": "{S2}"}}'.encode(),
        f"<p>{S2}".encode(),
        Response(200, headers={"Bad header": "aiohttp's error for this holds the request"}),
    ],
)
def test_no_error_or_log_has_them(app, server, caplog, fault):
    caplog.set_level(logging.DEBUG)
    server.answer = lambda _: fault
    with pytest.raises((InputError, UnavailableError)) as raised:
        ask(app, "admin connect", league=ADDRESS)
    assert not leaks(everything_in(raised.value) + caplog.text)


def test_expired_cookies_name_the_next_step_and_the_store_still_answers(app, service):
    ask(app, "admin connect", league=ADDRESS)
    service.cookie = "newer"
    with pytest.raises(UnavailableError, match="host can copy fresh ones into FRONTOFFICE_ESPN_S2"):
        ask(app, "admin sync")
    assert ask(app, "draft suggest").data["suggestions"]


def test_no_command_takes_them_or_repeats_them(app):
    names = {option.name for command in COMMANDS.values() for option in command.options}
    assert not [name for name in names if "cookie" in name or "swid" in name or "s2" in name]
    with pytest.raises(InputError) as raised:
        ask(app, "admin connect", league=f"{ADDRESS} espn_s2={S2}")
    assert not leaks(str(raised.value))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"espn_server": ""}, "also needs FRONTOFFICE_ESPN_SERVER"),
        ({"espn_s2": f"{S2}; SWID={SWID}"}, "FRONTOFFICE_ESPN_S2 is not valid"),
        ({"espn_league": S2}, "FRONTOFFICE_ESPN_LEAGUE is not valid"),
    ],
)
def test_bad_settings_stop_the_start_without_quoting_them(monkeypatch, change, message):
    for name, value in (PRIVATE | change).items():
        monkeypatch.setenv(f"FRONTOFFICE_{name.upper()}", value)
    with pytest.raises(InputError, match=message) as raised:
        load_settings()
    assert not leaks(everything_in(raised.value))


def test_cookies_as_people_copy_them(app, server, tmp_path):
    copied = PRIVATE | {"espn_s2": f' "{S2}"\n', "espn_swid": SWID.strip("{}")}
    app.settings = server.settings(tmp_path / "home", **copied)
    assert ask(app, "admin connect", league=ADDRESS).data["seasons"] == [2026]
