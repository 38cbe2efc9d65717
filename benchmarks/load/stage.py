"""The real `frontoffice serve` process under a stopwatch, in many servers of a loopback Discord."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.builds import Build
from testbed.discord_process import frontoffice
from testbed.loopback import Loopback
from testbed.loopback_discord import Exchange, LoopbackDiscord, until

# Long enough for a first run, which compiles the kernels and the models.
PATIENCE = 400
_SERVER_STEP = 1000


def server_id(number: int) -> str:
    """Also the id of that server's one channel."""
    return str((number + 1) * _SERVER_STEP)


def member_id(server: int, seat: int) -> str:
    """Seat 1 is the commissioner's."""
    return str(int(server_id(server)) + seat)


@dataclass(frozen=True)
class Timed:
    exchange: Exchange
    # Seconds from the moment of asking.
    acknowledged: float
    answered: float

    @property
    def was_refused(self) -> bool:
        """Every answer has a headline in bold, and no error has."""
        return "**" not in self.exchange.text


class ManyServers(LoopbackDiscord):
    def __init__(self, servers: int) -> None:
        super().__init__()
        self.seconds_to_acknowledge = PATIENCE
        self._servers = [server_id(number) for number in range(servers)]
        # By channel: when it had each of its posts.
        self.posted = defaultdict[str, list[float]](list)
        # By exchange: when it was acknowledged and answered. Polling would blur both.
        self._acknowledged: dict[int, float] = {}
        self._answered = defaultdict[int, asyncio.Future[float]](asyncio.Future)

    async def time(self, member: str, command: str, /, **given: object) -> Timed:
        start = time.perf_counter()
        exchange = await self.slash(member, command, **given)
        answered = await asyncio.wait_for(self._answered[id(exchange)], PATIENCE)
        return Timed(exchange, self._acknowledged[id(exchange)] - start, answered - start)

    async def answered(self, member: str, command: str, /, **given: object) -> Timed:
        """Time a command that must not be refused: a refusal is quick, and would flatter it."""
        timed = await self.time(member, command, **given)
        if timed.was_refused:
            raise RuntimeError(f"The bot refused /{command}: {timed.exchange.text}")
        return timed

    def declares(self, command: str, options: Iterable[str]) -> bool:
        """Tell whether the bot has that command, with those options."""
        listed = self.commands
        for word in command.split():
            declared = next((each for each in listed if each["name"] == word), None)
            if declared is None:
                return False
            listed = declared.get("options", [])
        return {*options} <= {option["name"] for option in listed}

    def _callback(self, exchange, *more):
        self._acknowledged[id(exchange)] = time.perf_counter()
        return self._noting_answer(exchange, super()._callback(exchange, *more))

    def _webhook(self, exchange, *more):
        return self._noting_answer(exchange, super()._webhook(exchange, *more))

    def _noting_answer(self, exchange, response):
        answer = self._answered[id(exchange)]
        if not answer.done() and (exchange.is_answered or exchange.choices is not None):
            answer.set_result(time.perf_counter())
        return response

    async def _dispatch(self, name, data):
        if name == "GUILD_CREATE":
            for server in self._servers:
                channels = [data["channels"][0] | {"id": server, "guild_id": server}]
                roles = [data["roles"][0] | {"id": server}]
                own = {"id": server, "channels": channels, "roles": roles}
                await super()._dispatch(name, data | own)
            return
        if name == "INTERACTION_CREATE":
            number, seat = divmod(int(data["member"]["user"]["id"]), _SERVER_STEP)
            server = data["guild_id"] = server_id(number - 1)
            data["channel"] = data["channel"] | {"id": server, "guild_id": server}
            permissions = int(data["member"]["permissions"]) | (seat == 1) << 5
            data["member"]["permissions"] = str(permissions)
        await super()._dispatch(name, data)

    async def _api(self, request):
        sent = re.fullmatch(r"channels/(\d+)/messages", request.match_info["path"])
        if sent and request.method == "POST":
            self.posted[sent[1]].append(time.perf_counter())
        return await super()._api(request)


class Bot:
    def __init__(self, discord: ManyServers, pid: int) -> None:
        self.discord = discord
        self.process = psutil.Process(pid)
        self.log: list[str] = []

    def peak_megabytes(self) -> float:
        """As Linux counts it. Stan's processes come and go, and are not included."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def lines_with(self, text: str) -> list[str]:
        return [line for line in self.log if text in line]

    async def until_warm(self) -> None:
        await until(lambda: self.lines_with("Warmed up") or self.lines_with("Traceback"), PATIENCE)
        if not self.lines_with("Warmed up"):
            raise RuntimeError("The bot failed to warm up.")

    async def until_idle(self) -> None:
        """Wait until its syncs are over, and all that it does after them."""
        async with asyncio.timeout(PATIENCE):
            quiet = 0
            while quiet < 4:
                before = self.cpu_seconds()
                await asyncio.sleep(0.2)
                is_busy = self.process.children() or self.cpu_seconds() - before > 0.015
                quiet = 0 if is_busy else quiet + 1


@asynccontextmanager
async def serving(
    build: Build, sleeper: Loopback, home: Path, servers: int = 1, **variables: str
) -> AsyncIterator[Bot]:
    # numba then prints a line for each kernel that it loads or compiles.
    variables |= {"NUMBA_DEBUG_CACHE": "1", "PYTHONUNBUFFERED": "1"}
    environment = sleeper.environment(home) | build.environment | variables
    async with (
        ManyServers(servers) as discord,
        frontoffice(discord, environment, "serve", python=build.python) as process,
    ):
        bot = Bot(discord, process.pid)

        async def listen() -> None:
            async for line in process.stdout:
                bot.log.append(line.decode())

        listening = asyncio.create_task(listen())
        await until(lambda: bot.lines_with("Online as") or listening.done(), PATIENCE)
        try:
            yield bot
        finally:
            if process.returncode is None:
                process.terminate()
            await asyncio.wait([listening, asyncio.create_task(process.wait())], timeout=20)
            if bot.lines_with("Traceback"):
                print(*(line for line in bot.log if not line.startswith("[cache]")), sep="")
