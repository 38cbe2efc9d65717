"""Commands that exist only in tests, declared as any other, to drive the Discord front end."""

import threading

from analytics.errors import InputError
from bot.commands.catalog import BUTTONS, COMMANDS, GROUP_QUESTIONS, GROUPS
from bot.commands.catalog.types import Access, Audience, Button, Command, Option, Question
from bot.replies.reply import Action, File, Image, Reply, Table

# `lab wait` goes on until this is set.
release = threading.Event()
running = []

_OPTIONS = (
    Option("words", "Text.", required=True, complete=f"{__name__}:complete"),
    Option("how-many", "A whole number.", "integer", default=3, minimum=1, maximum=9),
    Option("share", "A number.", "number"),
    Option("loud", "A flag.", "flag", default=False),
    Option("colour", "A choice.", choices=("red", "blue")),
    Option("sheet", "A file.", "file"),
    Option("where", "A channel.", "channel"),
)
_COMMANDS = (
    Command("lab echo", "Echo.", f"{__name__}:echo", _OPTIONS),
    Command("lab long", "Many lines.", f"{__name__}:long"),
    Command("lab secret", "Never shared.", f"{__name__}:long", audience=Audience.ASKER_ONLY),
    Command("lab boss", "Admins.", f"{__name__}:long", _OPTIONS[:1], access=Access.ADMIN),
    Command("lab poll", "In public.", f"{__name__}:poll", audience=Audience.CHANNEL),
    Command("lab refuse", "Bad input.", f"{__name__}:refuse", audience=Audience.CHANNEL),
    Command("lab crash", "A bug.", f"{__name__}:crash", audience=Audience.CHANNEL),
    Command("lab wait", "Slow.", f"{__name__}:wait", slow=True),
    Command("lab parade", "Slow.", f"{__name__}:wait", audience=Audience.CHANNEL, slow=True),
)
_BUTTONS = (
    Button("lab-close", f"{__name__}:close", Access.ADMIN, Audience.CHANNEL, once=True),
    Button("lab-refuse", f"{__name__}:refuse", audience=Audience.CHANNEL, once=True),
    Button("lab-wait", f"{__name__}:wait", slow=True),
)


def declare(monkeypatch):
    release.clear()
    monkeypatch.setitem(GROUPS, "lab", "For tests.")
    monkeypatch.setitem(GROUP_QUESTIONS, "lab", Question.TEAM)
    for table, declarations in ((COMMANDS, _COMMANDS), (BUTTONS, _BUTTONS)):
        for declared in declarations:
            monkeypatch.setitem(table, declared.name, declared)
    # Compiling every kernel, and preparing leagues, are for the tests of the real process.
    monkeypatch.setattr("bot.discord.workers.Workers.warm_up", lambda *_: None)


def echo(context, sheet, where, **options):
    brought = [sheet and f"{sheet.name} holds {sheet.content.decode()}", where and where.name]
    said = [f"{name}={value!r}".replace("_", " ") for name, value in options.items()]
    return Reply("Heard.", facts=[*said, *filter(None, brought)])


def complete(context, typed):
    return ["x" * 101, *(f"{typed}{number}" for number in range(40))]


def long(context, **_):
    return Reply(
        "A long answer.",
        images=[Image("chart.png", b"\x89PNG picture", "A rising line.")],
        tables=[Table("Rows", [[f"Row {number}", "x" * 60] for number in range(100)])],
        files=[File("rows.csv", b"a,b")],
    )


def poll(context):
    buttons = [("lab-close", "Close", "a:b"), ("lab-refuse", "Refuse"), ("lab-wait", "Wait")]
    return Reply("Vote.", actions=[Action(*button) for button in buttons])


def close(context, argument):
    return Reply(f"Closed {argument}.")


def refuse(context, _argument=""):
    raise InputError("No team is called @everyone.")


def crash(context):
    raise KeyError("a private detail")


def wait(context, _argument=""):
    running.append(context.caller.member)
    try:
        while not release.wait(0.002):
            context.progress("Counting", 0.5)
    finally:
        running.remove(context.caller.member)
    return Reply("Done waiting.")
