"""One interaction's messages: the acknowledgement, progress, then the answer or the error."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.discord.pages import Page, lasting_buttons, notice

# Unknown webhook and invalid webhook token: the interaction's 15 minutes are over.
_EXPIRED = (10015, 50027)
_UNKNOWN_MESSAGE = 10008


class Responder:
    """Sends the messages of one interaction, in public or to the asker alone."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        # A command's "thinking" message becomes its answer. A press has none: its original
        # response is the message that holds the button.
        self._is_press = interaction.type is discord.InteractionType.component
        self._status: discord.WebhookMessage | None = None

    async def acknowledge(self) -> None:
        """Tell Discord that an answer is coming, which it must hear within three seconds."""
        await self._interaction.response.defer(ephemeral=self._private)

    async def show_progress(self, page: Page) -> None:
        """Show a page of progress in place of the last, ignoring any failure to send it."""
        # Progress is a courtesy: the work goes on without it.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            await self._replace_status(page)

    async def answer(self, pages: Sequence[Page]) -> None:
        """Send the answer's pages, as ordinary messages if the interaction has expired."""
        for number, page in enumerate(pages):
            try:
                if number == 0:
                    await self._replace_status(page)
                else:
                    await self._follow_up(page, self._private)
            except discord.HTTPException as error:
                if error.code not in _EXPIRED:
                    raise
                await self._send_late(pages[number:], self._private)
                return

    async def fail(self, text: str) -> None:
        """Show an error to the asker alone, whoever would have seen the answer."""
        page = notice(text)
        try:
            if not self._interaction.response.is_done():
                await self._interaction.response.send_message(**page.arguments(), ephemeral=True)
            elif self._private:
                await self._replace_status(page)
            elif self._is_press:
                await self._follow_up(page, private=True)
                if self._status:
                    await self._status.delete()
            else:
                # While it is still "thinking", a follow-up would take the public message's place.
                await self._replace_status(notice("…"))
                await self._follow_up(page, private=True)
                await self._interaction.delete_original_response()
        except discord.HTTPException as error:
            if error.code not in _EXPIRED:
                raise
            await self._send_late([page], private=True)

    async def replace_pressed(self, page: Page) -> None:
        """Show a page in place of the message whose button was pressed, and clear any progress."""
        changes: dict[str, Any] = {"view": None, **page.arguments(files_as="attachments")}
        await self._interaction.edit_original_response(**changes)
        if self._status:
            await self._status.delete()
            self._status = None

    async def remove_pressed_buttons(self) -> None:
        """Remove the buttons from the message whose button was pressed, but for lasting ones."""
        message = self._interaction.message
        view = lasting_buttons(message) if message else None
        with suppress(discord.HTTPException):
            await self._interaction.edit_original_response(view=view)

    async def _replace_status(self, page: Page) -> None:
        changes: dict[str, Any] = {"view": None, **page.arguments(files_as="attachments")}
        try:
            if self._status:
                await self._status.edit(**changes)
                return
            if not self._is_press:
                await self._interaction.edit_original_response(**changes)
                return
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
        self._status = await self._follow_up(page, self._private)

    async def _follow_up(self, page: Page, private: bool) -> discord.WebhookMessage:
        message: discord.WebhookMessage = await self._interaction.followup.send(
            **page.arguments(), ephemeral=private, wait=True
        )
        return message

    async def _send_late(self, pages: Sequence[Page], private: bool) -> None:
        """As ordinary messages: in the channel if it is for everyone, else as a direct message."""
        asker, channel = self._interaction.user, self._interaction.channel
        if not isinstance(channel, discord.abc.Messageable):
            return
        try:
            for page in pages:
                # Buttons work only in the server.
                late = replace(page, actions=()) if private else page
                await (asker if private else channel).send(**late.arguments())
        except discord.Forbidden:
            apology = f"{asker.display_name}, that took too long for Discord. Please ask again."
            await channel.send(**notice(apology).arguments())
