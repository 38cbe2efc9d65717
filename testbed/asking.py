"""Running commands and buttons the way a front end does."""

from bot.commands.catalog import BUTTONS, COMMANDS
from bot.commands.context import Caller, Channel, Context
from bot.commands.dispatch import press_button, run_command

SERVER = "1"
GENERAL = Channel("10", "general")
ADMIN = Caller(SERVER, "100", "Commish", is_admin=True, channel=GENERAL)
ANN = Caller(SERVER, "101", "Ann", channel=GENERAL)
BOB = Caller(SERVER, "102", "Bob", channel=GENERAL)


def ask(app, command, caller=ADMIN, /, **options):
    """`dataclasses.replace(ANN, team="3")` asks as team 3's manager without a link."""
    return run_command(Context(app, caller), COMMANDS[command], options)


def press(app, action, caller=ADMIN, *chosen):
    return press_button(Context(app, caller), BUTTONS[action.button], action.argument, *chosen)


def follow(app, question, caller=ADMIN):
    """Press the button of one of a reply's next questions."""
    return ask(app, question.command, caller, **question.options)


def text_of(reply):
    rows = [
        " ".join(row)
        for table in reply.tables
        for row in [[table.title], *filter(None, [table.header]), *table.rows]
    ]
    title = [reply.title] if reply.title else []
    fields = [f"{field.name}: {field.text}" for field in reply.fields]
    lines = [reply.headline, *title, *reply.facts, *rows, *fields, *reply.notes, *reply.details]
    return "\n".join(lines)
