"""Where every command, press and half-typed option is taken in and seen through."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

import aiohttp
import discord
from discord.app_commands import Choice

from analytics.errors import InputError
from bot.app import App
from bot.commands import dispatch
from bot.commands.catalog import BUTTONS, COMMANDS
from bot.commands.catalog.types import Access, Audience, Button, Command, Option
from bot.commands.context import Context
from bot.commands.lookup import league_choices
from bot.discord import sharing
from bot.discord.lanes import Lane, lane_of
from bot.discord.pages import Page, notice, paginate, pressed
from bot.discord.permissions import asker_may_send
from bot.discord.plain import caller_of, chosen_in, plain_value
from bot.discord.responder import Responder
from bot.discord.workers import Ticket, Workers
from bot.replies import buttons
from bot.replies.reply import Action, Reply
from bot.runtime.runner import StoppedError

Handler = Callable[[Context], Reply]

PROGRESS_SECONDS = 2.0
_SUGGEST_SECONDS = 2.5
_GOODBYE_SECONDS = 3.0
_MOST_CHOICES = 25
_CHOICE_LENGTH = 100
# The front end's own buttons begin with a dot, which no declared button does.
_CANCEL = ".cancel"
_DETAILS = Button(buttons.DETAILS, f"{__name__}:show_details")
_OWN_BUTTONS = {button.name: button for button in (sharing.BUTTON, _DETAILS)}
_OUTDATED = "That button is from an older version. Ask again."
_DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class InteractionHandler:
    """Answers slash commands, button presses and autocomplete, with progress and errors."""

    def __init__(self, app: App, workers: Workers) -> None:
        self._app = app
        self._workers = workers
        # By the interaction's id, which its Cancel button holds.
        self._working: dict[str, tuple[Ticket, asyncio.Task[Reply]]] = {}
        self._requests: set[asyncio.Task[object]] = set()
        self._messages_in_use: set[int] = set()
        self._turnstile = asyncio.Lock()
        self._closing = False

    async def command(
        self, interaction: discord.Interaction, command: Command, given: Mapping[str, object]
    ) -> None:
        """Run a slash command on a worker, and send its answer or its error."""

        async def prepare() -> Handler:
            options = {name: await plain_value(value) for name, value in given.items()}
            return lambda context: dispatch.run_command(context, command, options)

        await self._serve(interaction, command, lane_of(command, given), prepare)

    async def press(self, interaction: discord.Interaction) -> None:
        """Answer a press of one of our buttons or menus, and ignore any other interaction."""
        ours = pressed(str(dict(interaction.data or {}).get("custom_id", "")))
        if ours is None or interaction.message is None:
            return
        name, argument = ours
        if name == _CANCEL:
            await self._cancel(interaction, argument)
            return
        if name == buttons.ASK:
            await self._ask(interaction, argument)
            return
        button = _OWN_BUTTONS.get(name) or BUTTONS.get(name)
        if button is None:
            await self._refuse(interaction, _OUTDATED)
            return

        async def prepare() -> Handler:
            if button is sharing.BUTTON and not asker_may_send(interaction):
                raise InputError("You can't send messages in this channel, so I can't share here.")
            chosen = chosen_in(interaction)
            return lambda context: dispatch.press_button(context, button, argument, *chosen)

        message, lane = interaction.message.id, lane_of(button, {})
        if not button.once:
            await self._serve(interaction, button, lane, prepare)
        elif message in self._messages_in_use:
            await self._refuse(interaction, "I am already seeing to that.")
        else:
            self._messages_in_use.add(message)
            try:
                await self._serve(interaction, button, lane, prepare)
            finally:
                self._messages_in_use.remove(message)

    async def suggest(
        self, interaction: discord.Interaction, command: Command, option: Option, typed: str
    ) -> list[Choice[str]]:
        """Return autocomplete choices for a half-typed option, or none if they come too late."""
        try:
            caller = caller_of(interaction)
            async with asyncio.timeout(_SUGGEST_SECONDS):
                found = await self._workers.run_quickly(
                    lambda: dispatch.complete(
                        Context(self._app, caller), command, option, str(typed)
                    )
                )
        except (InputError, TimeoutError):
            return []
        # Cut short, a suggestion would mean something else.
        fitting = [text for text in found if 0 < len(text) <= _CHOICE_LENGTH]
        return [Choice(name=text, value=text) for text in fitting[:_MOST_CHOICES]]

    async def close(self) -> None:
        """Stop what is running, and give each asker a moment to hear of it."""
        self._closing = True
        for ticket, task in self._working.values():
            _stop(ticket, task)
        if self._requests:
            _, stuck = await asyncio.wait(self._requests, timeout=_GOODBYE_SECONDS)
            for request in stuck:
                request.cancel()

    async def _ask(self, interaction: discord.Interaction, key: str) -> None:
        """Run the command of a next question's button, as if its presser had typed it."""
        try:
            asked = buttons.stored_question(self._app.store, caller_of(interaction).server, key)
        except Exception as error:
            await self._refuse(interaction, self._explain(error))
            return
        if asked.command not in COMMANDS:
            await self._refuse(interaction, _OUTDATED)
            return
        command = COMMANDS[asked.command]
        if command.audience is Audience.CHANNEL and not asker_may_send(interaction):
            command = replace(command, audience=Audience.ASKER_ONLY)

        async def prepare() -> Handler:
            return lambda context: _run_question(context, command, asked)

        await self._serve(interaction, command, lane_of(command, asked.options), prepare)

    async def _serve(
        self,
        interaction: discord.Interaction,
        declared: Command | Button,
        lane: Lane,
        prepare: Callable[[], Awaitable[Handler]],
    ) -> None:
        responder = Responder(interaction, private=declared.audience is not Audience.CHANNEL)
        if request := asyncio.current_task():
            self._requests.add(request)
            request.add_done_callback(self._requests.discard)
        # A crowd enters one to a turn of the event loop, so a suggestion never waits behind it all.
        async with self._turnstile:
            await asyncio.sleep(0)
        try:
            caller = caller_of(interaction)
            if declared.access is Access.ADMIN:
                # Refused at once and in private. Reading the deputies never waits for a lock.
                dispatch.check_access(Context(self._app, caller), declared)
            with self._workers.admit(interaction.user.id) as ticket:
                await responder.acknowledge()
                handler = await prepare()

                def work() -> Reply:
                    context = Context(self._app, caller, ticket)
                    reply = handler(context)
                    if declared.audience is Audience.ASKER_MAY_SHARE:
                        reply = sharing.with_share_button(context, reply)
                    return _with_buttons(context, reply)

                reply = await self._follow(interaction, responder, ticket, work, lane)
                pages = paginate(reply, interaction.filesize_limit)
                if isinstance(declared, Button) and declared.in_place:
                    await responder.replace_pressed(pages.pop(0))
                await responder.answer(pages)
            if isinstance(declared, Button) and declared.once:
                await responder.remove_pressed_buttons()
        except Exception as error:
            try:
                await responder.fail(self._explain(error))
            except _DISCORD_FAULTS as fault:
                log.warning("Discord did not take my reply to %s: %s", declared.name, fault)

    async def _follow(
        self,
        interaction: discord.Interaction,
        responder: Responder,
        ticket: Ticket,
        work: Callable[[], Reply],
        lane: Lane,
    ) -> Reply:
        """Run the work, showing its progress once it has proved long."""
        if self._closing:
            raise StoppedError
        key = str(interaction.id)
        task = asyncio.create_task(self._workers.run(ticket, work, lane))
        self._working[key] = (ticket, task)
        shown = None
        try:
            while not (await asyncio.wait([task], timeout=PROGRESS_SECONDS))[0]:
                page = _progress(ticket, key)
                if page != shown and not interaction.is_expired():
                    await responder.show_progress(shown := page)
        finally:
            del self._working[key]
            _stop(ticket, task)
        if task.cancelled():
            raise StoppedError
        return task.result()

    async def _cancel(self, interaction: discord.Interaction, key: str) -> None:
        if key not in self._working:
            await self._refuse(interaction, "That is no longer running.")
        elif self._working[key][0].member != interaction.user.id:
            await self._refuse(interaction, "Only the one who asked can cancel it.")
        else:
            _stop(*self._working[key])
            await interaction.response.defer()

    async def _refuse(self, interaction: discord.Interaction, text: str) -> None:
        await Responder(interaction, private=True).fail(text)

    def _explain(self, error: Exception) -> str:
        if self._closing and not isinstance(error, InputError):
            return "I am shutting down, and had to stop this. Ask again when I am back."
        if isinstance(error, discord.HTTPException | aiohttp.ClientError):
            log.warning("A request to Discord failed: %s", error)
            return "Discord had trouble with that. Please try again."
        return dispatch.explain(error)


def show_details(context: Context, key: str) -> Reply:
    """Answer a press of Details with the rest of a reply's small print."""
    return buttons.stored_details(context.store, context.caller.server, key)


def _run_question(context: Context, command: Command, asked: buttons.StoredQuestion) -> Reply:
    """Run a next question in its own league, whichever is this channel's by now."""
    if asked.league is not None:
        context.turn_to(asked.league)
        if context.find_entry() != context.entry:
            names = league_choices(context.store, context.caller.server)
            context.choose_league(names[context.entry])
    return dispatch.run_command(context, command, asked.options)


def _with_buttons(context: Context, reply: Reply) -> Reply:
    has_texts = reply.questions or reply.details
    league = context.entry.id if has_texts and context.find_entry() else None
    return buttons.with_buttons(context.store, context.caller.server, league, reply, context.now)


def _stop(ticket: Ticket, task: asyncio.Task[Reply]) -> None:
    """Work that has begun ends at its next report of progress, or else is answered as usual."""
    ticket.stopped.set()
    if not ticket.has_begun:
        task.cancel()


def _progress(ticket: Ticket, key: str) -> Page:
    if ticket.stopped.is_set():
        return notice("Stopping…")
    step, done = ticket.latest
    share = "" if done is None else f" {done:.0%}"
    return notice(f"{step.rstrip('.…')}…{share}", Action(_CANCEL, "Cancel", key))
