"""A loopback server whose certificate fails, met by each kind of outside connection."""

import json
import ssl
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme
from discord.http import Route
from yarl import URL

from bot.app import App
from bot.discord.serve import _run
from bot.discord.token_check import check_token
from bot.jobs.cmdstan import compiled_program
from bot.settings import Settings
from bot.terminal import doctor
from storage.errors import UnavailableError
from storage.sources.http import Http
from testbed.asking import ask
from testbed.generated import LEAGUE_ID
from testbed.generated_espn import ADDRESS
from testbed.loopback_discord import TOKEN
from tests.support.stan import NORMAL_SOURCE

AUTHORITY = trustme.CA()


class EmptyList(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"[]")


@pytest.fixture
def url():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    AUTHORITY.issue_cert("127.0.0.1").configure_cert(context)
    with HTTPServer(("127.0.0.1", 0), EmptyList) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def settings(url, tmp_path, monkeypatch):
    monkeypatch.setattr(Route, "BASE", url)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    return Settings(home=tmp_path, sleeper_url=url, espn_url=url, nflverse_url=url)


@pytest.mark.parametrize(("league", "name"), [(LEAGUE_ID, "Sleeper"), (ADDRESS, "ESPN")])
def test_connecting_says_that_it_is_the_certificate(settings, league, name):
    with App(settings) as app, pytest.raises(UnavailableError, match=f"{name}'s security cert"):
        ask(app, "admin connect", league=league)


def test_the_doctor_says_so_of_an_optional_feed(settings):
    said = {each.name: each.detail for each in doctor.feed_outcomes(settings, with_store=True)}
    assert "nflverse's security certificate" in said["NFL schedule"]


def test_discords_certificate_is_named_too(settings, monkeypatch):
    monkeypatch.setattr("bot.discord.serve._log_without", lambda _: None)
    with pytest.raises(UnavailableError, match="Discord's security certificate"):
        check_token(settings)
    with App(settings) as app, pytest.raises(UnavailableError, match="Discord's security cert"):
        _run(app, TOKEN)


def test_so_is_that_of_stans_download(url, tmp_path, monkeypatch):
    for name in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(name, url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for _ in ("tried", "remembered"):
        with pytest.raises(UnavailableError, match="conda-forge's security certificate"):
            compiled_program(tmp_path, NORMAL_SOURCE)


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is the store a file to point to.")
async def test_a_certificate_in_the_systems_store_is_trusted(url, tmp_path, monkeypatch):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "store.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "store.pem"))
    http = Http()
    try:
        assert await http.get("Sleeper", URL(url), json.loads, 1) == []
    finally:
        await http.close()
