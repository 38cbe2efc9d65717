"""As much of Discord's gateway and API as a bot process needs, on this machine."""

import asyncio
import itertools
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import web
from discord.utils import time_snowflake

TOKEN = "a-made-up.token.for-tests"
APPLICATION, GUILD, CHANNEL, DIRECT_CHANNEL = "900", "1", "10", "11"
ADMIN, ANN, BOB = "100", "101", "102"
EPHEMERAL, LOADING = 64, 128

_MANAGE_GUILD, _TALK = 1 << 5, 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16
_MEMBER_OPTION = 6
_CHANNEL = {"id": CHANNEL, "type": 0, "name": "general", "position": 0, "guild_id": GUILD}


def _user(user_id):
    return {"id": user_id, "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def _member(user_id):
    return {"user": _user(user_id), "roles": [], "joined_at": None, "flags": 0}


def _json(body, status=200):
    # discord.py accepts no charset after the type.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


@dataclass
class Message:
    id: str
    flags: int = 0
    fields: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    @property
    def text(self):
        parts = [self.fields.get("content")]
        for embed in self.fields.get("embeds") or []:
            parts += [embed.get("author", {}).get("name"), embed.get("description")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", [])]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts)).strip()

    @property
    def is_private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def buttons(self):
        rows = self.fields.get("components") or []
        parts = [each for row in rows for each in row["components"]]
        return {each["label"]: each["custom_id"] for each in parts if "label" in each}

    def payload(self):
        return {
            "id": self.id,
            "channel_id": CHANNEL,
            "author": _user(APPLICATION),
            "type": 0,
            "flags": self.flags,
            "content": self.fields.get("content") or "",
            "embeds": self.fields.get("embeds") or [],
            "components": self.fields.get("components") or [],
            "attachments": [
                {"id": "1", "filename": name, "size": len(content), "url": "", "proxy_url": ""}
                for name, content in self.files.items()
            ],
        }


@dataclass
class Exchange:
    """What the bot has done with one interaction."""

    original: Message | None = None
    messages: list = field(default_factory=list)
    acknowledged: bool = False
    expired: bool = False
    choices: list | None = None
    edits: int = 0

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def files(self):
        return {name: body for message in self.messages for name, body in message.files.items()}

    @property
    def is_answered(self):
        return any(
            m.text and "Cancel" not in m.buttons and m.text[-1] != "…" for m in self.messages
        )


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


class LoopbackDiscord:
    def __init__(self):
        self.commands, self.syncs, self.intents = [], 0, None
        self.posts, self.direct_messages = [], []
        self.logins_left = 1000
        self.seconds_to_acknowledge = 3
        # While clear, a post lands in the channel but the bot never hears so.
        self.confirming = asyncio.Event()
        self.confirming.set()
        # Seconds that a post takes to arrive, and again to be confirmed.
        self.delay = 0
        # So many of the next requests get a 429.
        self.limited = 0
        self.gateway_is_down, self.resumes, self.may_resume = False, 0, True
        self._exchanges, self._uploads, self._socket = {}, {}, None
        self._counter = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_get("/uploads/{id}", self._upload)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        site = web.TCPSite(self._runner, "127.0.0.1", 0)
        await site.start()
        self.stop_listening = site.stop
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def slash(self, member, command, /, *, typing=None, **given):
        """Options are typed as the bot declared them. A file is (name, content), and a member
        an id."""
        top, *rest = command.split()
        declared = next(each for each in self.commands if each["name"] == top)
        if rest:
            declared = next(each for each in declared["options"] if each["name"] == rest[0])
        types = {option["name"]: option["type"] for option in declared["options"]}
        options, attachments, members = [], {}, {}
        for name, value in given.items():
            if isinstance(value, tuple):
                (filename, content), value = value, self._new_id()
                self._uploads[value] = content
                url = f"{self.url}/uploads/{value}"
                attachments[value] = {
                    "id": value,
                    "filename": filename,
                    "size": len(content),
                    "url": url,
                    "proxy_url": url,
                }
            elif types[name] == _MEMBER_OPTION:
                members[value] = _member(value)
            options.append(
                {"name": name, "type": types[name], "value": value, "focused": name == typing}
            )
        if rest:
            options = [{"name": rest[0], "type": 1, "options": options}]
        data = {"id": "5", "name": top, "type": 1, "options": options}
        data["resolved"] = {
            "attachments": attachments,
            "members": members,
            "users": {id_: _user(id_) for id_ in members},
        }
        return await self._interact(member, 4 if typing else 2, data)

    async def ask(self, member, command, /, *, seconds=20, **given):
        exchange = await self.slash(member, command, **given)
        await until(lambda: exchange.is_answered, seconds)
        return exchange

    async def click(self, member, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return await self._interact(member, 3, data, message)

    async def _interact(self, member, kind, data, message=None):
        token = self._new_id()
        exchange = self._exchanges[token] = Exchange(original=message)
        permissions = str(_TALK | _MANAGE_GUILD * (member == ADMIN))
        event = {
            "id": token,
            "token": token,
            "application_id": APPLICATION,
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": GUILD,
            "channel": _CHANNEL,
            "member": _member(member) | {"permissions": permissions},
            "attachment_size_limit": 10 * 2**20,
        }
        await self._dispatch(
            "INTERACTION_CREATE", event | ({"message": message.payload()} if message else {})
        )
        await until(lambda: exchange.acknowledged, self.seconds_to_acknowledge)
        return exchange

    async def drop_gateway(self):
        await self._socket.close(code=4000)

    def _new_id(self):
        return str(time_snowflake(datetime.now(UTC)) + next(self._counter))

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._counter), "d": data})

    async def _gateway(self, request):
        if self.gateway_is_down:
            return web.Response(status=503)
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.logins_left -= 1
                await self._welcome()
                self.intents = sent["d"]["intents"]
            elif sent["op"] == 6 and self.may_resume:
                await self._dispatch("RESUMED", {})
                self.resumes += 1
            elif sent["op"] == 6:
                await socket.send_json({"op": 9, "d": False})
        self.intents = None
        return socket

    async def _welcome(self):
        ready = {
            "user": _user(APPLICATION),
            "guilds": [{"id": GUILD, "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"{self.url}/gateway/",
            "application": {"id": APPLICATION, "flags": 0},
        }
        guild = {
            "id": GUILD,
            "name": "League",
            "unavailable": False,
            "member_count": 4,
            "roles": [{"id": GUILD, "name": "@everyone", "permissions": str(_TALK)}],
            "channels": [_CHANNEL],
            "members": [_member(APPLICATION)],
        }
        await self._dispatch("READY", ready)
        await self._dispatch("GUILD_CREATE", guild)

    async def _upload(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _api(self, request):
        fields, files = await _read(request)
        if self.limited:
            self.limited -= 1
            refusal = _json({"message": "Rate limited", "retry_after": 0.2, "global": False}, 429)
            # Without it, discord.py takes the refusal for a ban.
            refusal.headers["Via"] = "1.1 google"
            return refusal
        match request.method, *request.match_info["path"].split("/"):
            case "POST", "interactions", _, token, "callback":
                return self._callback(self._exchanges[token], token, fields)
            case method, "webhooks", _, token, *rest:
                return self._webhook(self._exchanges[token], method, rest, fields, files)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            case "GET", "users", "@me":
                return _json(_user(APPLICATION))
            case "GET", "gateway", "bot":
                limit = {"remaining": self.logins_left, "reset_after": 86_400_000}
                return _json({"url": self.url, "shards": 1, "session_start_limit": limit})
            case "GET", "oauth2", "applications", "@me":
                texts = dict.fromkeys(("name", "description", "verify_key"), "")
                unset = dict.fromkeys(("icon", "bot_public", "bot_require_code_grant"))
                return _json({"id": APPLICATION, "owner": _user(ADMIN), **texts, **unset})
            case method, "applications", _, "commands":
                if method == "PUT":
                    self.commands, self.syncs = fields, self.syncs + 1
                return _json(
                    [{"id": "5", "application_id": APPLICATION} | c for c in self.commands]
                )
            case "POST", "users", "@me", "channels":
                return _json({"id": DIRECT_CHANNEL, "type": 1, "recipients": [_user(ANN)]})
            case "GET", "channels", _, "messages":
                after = int(request.query["after"])
                return _json([post.payload() for post in self.posts[::-1] if int(post.id) > after])
            case "POST", "channels", channel, "messages":
                await asyncio.sleep(self.delay)
                message = Message(self._new_id(), 0, fields, files)
                (self.posts if channel == CHANNEL else self.direct_messages).append(message)
                await asyncio.sleep(self.delay)
                await self.confirming.wait()
                return _json(message.payload())
            case "PATCH", "channels", _, "messages", wanted:
                for message in (post for post in self.posts if post.id == wanted):
                    message.fields |= fields
                    return _json(message.payload())
                return _json({"message": "Unknown Message", "code": 10008}, 404)
        return _json({"message": "404: Not Found", "code": 0}, 404)

    def _callback(self, exchange, token, fields):
        data = fields.get("data") or {}
        if fields["type"] in (4, 5):
            exchange.original = Message(self._new_id(), data.get("flags", 0), data)
            exchange.messages.append(exchange.original)
        elif fields["type"] == 8:
            exchange.choices = [choice["value"] for choice in data["choices"]]
        exchange.acknowledged = True
        return _json({"interaction": {"id": token, "type": 2}})

    def _webhook(self, exchange, method, rest, fields, files):
        if exchange.expired:
            return _json({"message": "Invalid Webhook Token", "code": 50027}, 401)
        if method == "POST":
            exchange.messages.append(Message(self._new_id(), fields.get("flags", 0), fields, files))
            return _json(exchange.messages[-1].payload())
        message = next((m for m in exchange.messages if m.id == rest[1]), exchange.original)
        if method == "DELETE":
            exchange.messages.remove(message)
            return web.Response(status=204)
        message.fields |= fields
        message.files |= files
        exchange.edits += 1
        return _json(message.payload())


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    form = dict(await request.post())
    fields = json.loads(form.pop("payload_json"))
    return fields, {part.filename: part.file.read() for part in form.values()}
