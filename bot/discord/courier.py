"""Carries the outbox's posts to Discord. It is called from the scheduler's threads."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from datetime import timedelta
from typing import Any, TypeVar

import aiohttp
import discord

from bot.background.private import OWNER
from bot.commands.context import LOCAL_SERVER
from bot.discord.pages import Page, paginate
from bot.discord.permissions import obstacle
from bot.posts.channels import ClosedError
from bot.replies.reply import Reply
from bot.runtime.runner import StoppedError
from storage.errors import UnavailableError
from storage.sources.certificates import certificate_failure
from storage.store.outbox import Post

T = TypeVar("T")

_PATIENCE_SECONDS = 60
_GRACE_SECONDS = 1
# Room for the host's clock to differ from Discord's.
_CLOCK_SLACK = timedelta(minutes=5)
_MESSAGES_SEARCHED = 500
_GONE = "Its channel is gone, or hidden from me. Choose another with /admin schedule."
_NO_MESSAGES = "Discord refused it. In this server's Privacy Settings, allow direct messages."
_NO_ANSWER = "Discord is not answering. I keep trying."


class DiscordCourier:
    """Sends posts through a Discord client, blocking the thread that calls it."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._loop = asyncio.get_running_loop()
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    async def close(self) -> None:
        """Stop sending, and give up on what Discord does not confirm in a moment.

        Such a post stays marked as tried, so the next start looks for it in the channel.
        """
        self._is_closed = True
        if self._in_hand:
            _, stuck = await asyncio.wait(self._in_hand, timeout=_GRACE_SECONDS)
            for task in stuck:
                task.cancel()

    def check(self, server: str, channel: str) -> None:
        """Raise ClosedError unless the bot can post in that channel of that server."""
        self._wait(self._check(server, channel))

    def inbox(self, server: str, member: str) -> str:
        """Open a direct message with a member of the server, and return its channel's id."""
        return self._wait(self._inbox(server, member), private=True)

    def has_arrived(self, post: Post, reply: Reply, tried_ago: timedelta) -> bool:
        """Tell whether the channel's history shows a post that was tried `tried_ago`."""
        return self._wait(self._has_arrived(post, paginate(reply), tried_ago), bool(post.member))

    def deliver(self, post: Post, reply: Reply, tried_ago: timedelta | None) -> str:
        """Send a post but for the pages of an earlier try, and return its first message's id."""
        return self._wait(self._deliver(post, paginate(reply), tried_ago), bool(post.member))

    def edit(self, post: Post, reply: Reply) -> bool:
        """Rewrite a post's one message, or return False if it has been deleted."""
        return self._wait(self._edit(post, paginate(reply)[0]))

    def _wait(self, work: Coroutine[Any, Any, T], private: bool = False) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(self._carry(work), self._loop).result()
        except CancelledError:
            raise StoppedError from None
        except (discord.NotFound, discord.Forbidden) as error:
            why = _NO_MESSAGES if private else f"Discord refused it ({error.text}). {_GONE}"
            raise ClosedError(why) from error
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise certificate_failure("Discord", error) or UnavailableError(_NO_ANSWER) from error

    async def _carry(self, work: Coroutine[Any, Any, T]) -> T:
        task = asyncio.create_task(work)
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        if self._is_closed:
            task.cancel()
        return await asyncio.wait_for(task, _PATIENCE_SECONDS)

    def _open(self, channel: str) -> discord.TextChannel:
        found = self._client.get_channel(int(channel))
        if not isinstance(found, discord.TextChannel):
            raise ClosedError(_GONE)
        if reason := obstacle(found):
            raise ClosedError(reason)
        return found

    def _destination(self, post: Post) -> discord.abc.Messageable:
        if post.member:
            return self._client.get_partial_messageable(int(post.channel))
        return self._open(post.channel)

    def _guild(self, server: str) -> discord.Guild | None:
        guild = self._client.get_guild(int(server)) if server.isdecimal() else None
        # In an outage a server has no channels, and nobody should be told that theirs is gone.
        if guild and guild.unavailable:
            raise UnavailableError(_NO_ANSWER)
        return guild

    async def _check(self, server: str, channel: str) -> None:
        self._guild(server)
        # A league of the host's own terminal has no server but the one that the host points it to.
        if server not in (str(self._open(channel).guild.id), LOCAL_SERVER):
            raise ClosedError(_GONE)

    async def _inbox(self, server: str, member: str) -> str:
        guild = self._guild(server)
        wanted = str(guild.owner_id) if guild and member == OWNER else member
        if guild is None or not wanted.isdecimal():
            raise ClosedError("Direct messages go only to members of the league's Discord server.")
        # Whoever has left the server hears no more of its league.
        found = await guild.fetch_member(int(wanted))
        return str((await found.create_dm()).id)

    async def _has_arrived(self, post: Post, pages: list[Page], tried_ago: timedelta) -> bool:
        return bool(await self._pages_shown(self._destination(post), pages, tried_ago))

    async def _deliver(self, post: Post, pages: list[Page], tried_ago: timedelta | None) -> str:
        channel = self._destination(post)
        shown = [] if tried_ago is None else await self._pages_shown(channel, pages, tried_ago)
        for number in range(len(shown), len(pages)):
            # For a few minutes Discord itself drops a second message with the same nonce.
            nonce = f"{post.id}-{number}"
            shown.append(await channel.send(**pages[number].arguments(), nonce=nonce))
        return str(shown[0].id)

    async def _edit(self, post: Post, page: Page) -> bool:
        message = self._open(post.channel).get_partial_message(int(post.message or 0))
        # Without a view of None, the buttons of the last edit would stay.
        arguments: dict[str, Any] = {"view": None, **page.arguments("attachments")}
        try:
            await message.edit(**arguments)
        except discord.NotFound:
            return False
        return True

    async def _pages_shown(
        self, channel: discord.abc.Messageable, pages: list[Page], ago: timedelta
    ) -> list[discord.Message]:
        shown: list[discord.Message] = []
        since = discord.utils.utcnow() - ago - _CLOCK_SLACK
        async for message in channel.history(after=since, limit=_MESSAGES_SEARCHED):
            if message.author == self._client.user and pages[len(shown)].is_shown_in(message):
                shown.append(message)
                if len(shown) == len(pages):
                    break
        return shown
