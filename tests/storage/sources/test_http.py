import asyncio
import json
import threading
import time

import pytest
from yarl import URL

from storage.errors import UnavailableError
from storage.sources import http
from testbed.loopback import Loopback, Response


@pytest.fixture
async def client():
    opened = http.Http()
    yield opened
    await opened.close()


@pytest.mark.parametrize("fault", [429, 500, 503, b"<html>Busy</html>", b'{"half": '])
async def test_a_passing_fault_is_tried_again(client, fault):
    answers = [fault, b"[1]"]
    with Loopback(lambda _: answers.pop(0)) as server:
        assert await client.get("Sleeper", URL(server.url), json.loads, 3) == [1]


async def test_pauses_grow_and_tries_end(client, monkeypatch):
    monkeypatch.undo()  # The pauses that `no_pauses` took away.
    times = []
    with (
        Loopback(lambda _: times.append(time.monotonic()) or 500) as server,
        pytest.raises(UnavailableError, match=r"Sleeper is having trouble \(error 500\)"),
    ):
        await client.get("Sleeper", URL(server.url), json.loads, 3)
    assert len(times) == 3
    assert times[1] - times[0] >= 0.25
    assert times[2] - times[1] >= 0.5


async def test_not_found_and_refusals_are_not_tried_again(client):
    with Loopback(lambda path: 403 if path else None) as server:
        assert await client.get("Sleeper", URL(server.url), json.loads, 3) is None
        with pytest.raises(UnavailableError, match="refused"):
            await client.get("Sleeper", URL(server.url) / "private", json.loads, 3)
    assert len(server.requests) == 2


async def test_calls_past_the_rate_limit_wait(client, monkeypatch):
    monkeypatch.setattr(http, "CALLS_A_MINUTE", 3)
    with Loopback(lambda _: b"1") as server:
        calls = [
            asyncio.create_task(client.get("Sleeper", URL(server.url), json.loads, 1))
            for _ in range(5)
        ]
        await asyncio.gather(*calls[:3])
        _, waiting = await asyncio.wait(calls[3:], timeout=0.3)
        assert (len(server.requests), len(waiting)) == (3, 2)
        for call in waiting:
            call.cancel()


async def test_an_endless_reply_is_refused(client, monkeypatch):
    monkeypatch.setattr(http, "MAX_REPLY_BYTES", 1000)
    with Loopback(lambda _: b" " * 2000) as server, pytest.raises(UnavailableError, match="much"):
        await client.get("Sleeper", URL(server.url), json.loads, 1)


async def test_a_request_to_slow_down_holds_for_every_caller(client):
    answers = [Response(429, headers={"Retry-After": "1"}), b"[1]"]
    with Loopback(lambda _: answers.pop(0)) as server:
        for _ in range(3):
            with pytest.raises(UnavailableError, match=r"429|slow down"):
                await client.get("Sleeper", URL(server.url), json.loads, 1)
        assert len(server.requests) == 1
        assert await client.get("Sleeper", URL(server.url), json.loads, 3) == [1]


async def test_a_silent_service_is_left_alone_for_a_while_and_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(http, "_SILENT_SECONDS", 1)
    monkeypatch.setattr(http, "_LONGEST_PAUSE_SECONDS", 1)
    client, over = http.Http(), threading.Event()
    with Loopback(lambda path: (not path or over.wait(30)) and b"1") as server:
        url = URL(server.url)
        calls = [client.get("ESPN", url / "stuck", json.loads, 1) for _ in range(40)]
        stuck = asyncio.gather(*calls, return_exceptions=True)
        assert await client.get("Sleeper", url, json.loads, 1) == 1
        assert not stuck.done()
        assert all(isinstance(error, UnavailableError) for error in await stuck)
        assert len(server.requests) <= 11
        over.set()
        await asyncio.sleep(1.1)
        assert await client.get("ESPN", url / "stuck", json.loads, 1) == 1
    await client.close()
