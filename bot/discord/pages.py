"""A Reply as Discord messages: the one place that knows Discord's markup and limits."""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

import discord

from bot.posts.channels import MENTION_MARK
from bot.replies.buttons import ASK, DETAILS
from bot.replies.grid import grid
from bot.replies.reply import Action, Field, Image, Reply, Table, Tone

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096
CARD_LIMIT = 6000
TITLE_LIMIT = 256
FIELD_LIMIT = 1024
FIELDS_PER_CARD = 25
ALT_TEXT_LIMIT = 1024
CUSTOM_ID_LIMIT = 100
LABEL_LIMIT = 80
ROWS_PER_MESSAGE = BUTTONS_PER_ROW = 5
CHOICES_PER_MENU = 25
UPLOADS_PER_MESSAGE = 10
UPLOAD_BYTES = 10 * 2**20

COLOURS: dict[Tone | None, int] = {
    "good": 0x2DBE8D,
    "bad": 0xE5533D,
    "caution": 0xE69F00,
    "even": 0x99A1AD,
    "info": 0x56B4E9,
    "gold": 0xF5D442,
}

_FENCE = "```"
# A manager can point a logo anywhere, so only the platforms' own pictures are shown.
_AVATAR_HOST = re.compile(r"sleepercdn\.com|([a-z0-9-]+\.)+(espncdn|espn)\.com")
_PREFIX = "frontoffice"
_CUSTOM_ID = re.compile(rf"{_PREFIX}:\d+:([^:]+):(.*)", re.DOTALL)
# Inline markup; the colon that opens a link or an emoji; what makes a line a heading or a list.
# discord.utils.escape_markdown leaves mentions, timestamps and numbered lists alive.
_MARKUP = re.compile(r"[\\*_~|`<\[]|:(?=//|[\w+-]+:)|^[>#+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")
_ESCAPED_MENTION = re.compile(rf"{MENTION_MARK}\\(<#\d+>)")


@dataclass(frozen=True)
class Upload:
    """A picture or file attached to a message."""

    name: str
    content: bytes = field(repr=False)
    alt: str | None = None


@dataclass
class Page:
    """One message. Discord shows its parts in this order."""

    content: str = ""
    uploads: list[Upload] = field(default_factory=list)
    # The card's text. A card is the only way to have colour, or text below a picture.
    embed: str = ""
    actions: Sequence[Action] = ()
    title: str = ""
    avatar: str | None = None
    colour: int | None = None
    fields: list[tuple[str, str]] = field(default_factory=list)
    footer: str = ""

    @property
    def card_length(self) -> int:
        """How much of Discord's limit on a card is used, which is none if there is no card."""
        named = (text for pair in self.fields for text in pair)
        return sum(map(_length, (self.title, self.embed, self.footer, *named)))

    def arguments(self, files_as: str = "files") -> dict[str, Any]:
        """Return the keywords for discord.py's `send`. Its `edit` names the files `attachments`."""
        arguments: dict[str, Any] = {
            "content": self.content or None,
            "embeds": [self._card()] if self.card_length else [],
            files_as: [
                discord.File(io.BytesIO(upload.content), upload.name, description=upload.alt)
                for upload in self.uploads
            ],
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        if self.actions:
            arguments["view"] = _view(self.actions)
        return arguments

    def is_shown_in(self, message: discord.Message) -> bool:
        """Tell whether a message has this page's text and number of attachments."""
        return (
            message.content == self.content
            and (not self.embed or any(e.description == self.embed for e in message.embeds))
            and len(message.attachments) == len(self.uploads)
        )

    def _card(self) -> discord.Embed:
        card = discord.Embed(description=self.embed or None, colour=self.colour)
        if self.title:
            # Unlike a thumbnail, the author's picture takes no width from the tables.
            card.set_author(name=self.title, icon_url=self.avatar)
        for name, text in self.fields:
            card.add_field(name=name, value=text)
        if self.footer:
            card.set_footer(text=self.footer)
        return card


def paginate(reply: Reply, upload_bytes: int = UPLOAD_BYTES) -> list[Page]:
    """Split a reply into messages that keep within Discord's limits."""
    upload_bytes = min(upload_bytes, UPLOAD_BYTES)
    images = [_image(image) for image in reply.images]
    files = [Upload(file.name, file.content) for file in reply.files]
    too_large = [
        f"{upload.name} is left out: it is {len(upload.content) / 2**20:.1f} MB, and Discord"
        f" takes {upload_bytes / 2**20:.0f} MB. Ask for less."
        for upload in (*images, *files)
        if len(upload.content) > upload_bytes
    ]
    headline = list(_lines(reply.headline, "**", "**"))
    has_card = bool(images or reply.title or reply.tone or reply.fields)
    facts = [*reply.facts, *too_large]
    # On a phone most facts wrap, and without bullets they run together.
    bullet = "- " if has_card and len(facts) > 1 else ""
    body = [line for fact in facts for line in _lines(fact, bullet)]
    for table in reply.tables:
        body += _table(table)
    # Details that nobody has put behind a button are not lost.
    small_print = " ".join([*reply.notes, *reply.details])
    if not reply.fields:
        body += _lines(small_print, "-# ")
    if has_card:
        pages = [Page(text) for text in _fill(headline, CONTENT_LIMIT)] or [Page()]
        _attach(pages, images, upload_bytes)
        _add_cards(pages, reply, body, small_print)
    else:
        pages = [Page(text) for text in _fill(headline + body, CONTENT_LIMIT)] or [Page()]
    _attach(pages, files, upload_bytes)
    for number, actions in enumerate(_by_message(reply.actions)):
        if number:
            pages.append(Page())
        pages[-1].actions = actions
    return pages


def notice(text: str, *actions: Action) -> Page:
    """Make a plain message that is no answer, such as an error or progress."""
    first, *rest = _fill(_lines(text), CONTENT_LIMIT - 1) or ["…"]
    return Page(first + "…" * bool(rest), actions=actions)


def pressed(custom_id: str) -> tuple[str, str] | None:
    """Read a button's name and argument from its id, or return None if it is not ours."""
    match = _CUSTOM_ID.fullmatch(custom_id)
    return (match[1], match[2]) if match else None


def lasting_buttons(message: discord.Message) -> discord.ui.View | None:
    """Rebuild a message's next questions and Details, which outlast a button that works once."""
    kept = []
    for item in discord.ui.View.from_message(message).children:
        if isinstance(item, discord.ui.Button):
            button, argument = pressed(item.custom_id or "") or ("", "")
            if button in (ASK, DETAILS):
                kept.append(Action(button, item.label or "", argument))
    return _view(kept) if kept else None


def escape(line: str) -> str:
    """Escape a line so that Discord shows it as typed, with no markup or pings."""
    return _ESCAPED_MENTION.sub(r"\1", _MARKUP.sub(r"\\\g<0>", _without_pings(line)))


def _without_pings(text: str) -> str:
    # A backslash would stop a ping, but Discord would still show it as one.
    return re.sub(r"@(?=everyone|here)", "@\u200b", text)


def _image(image: Image) -> Upload:
    return Upload(image.name, image.png, image.alt[:ALT_TEXT_LIMIT])


def _add_cards(pages: list[Page], reply: Reply, body: Sequence[str], small_print: str) -> None:
    """Put all that follows the picture in a card on the last page, and on more if it needs them."""
    # An author's name and a footer take no markup, so they are not escaped.
    pages[-1].title = _shortened(_without_pings(" ".join(reply.title.split())), TITLE_LIMIT)
    pages[-1].avatar = _trusted(reply.avatar)
    for text in _fill(body, EMBED_LIMIT):
        if pages[-1].embed:
            pages.append(Page())
        pages[-1].embed = text
    for name, text in map(_field, reply.fields):
        is_full = len(pages[-1].fields) == FIELDS_PER_CARD
        if is_full or pages[-1].card_length + _length(name + text) > CARD_LIMIT:
            pages.append(Page())
        pages[-1].fields.append((name, text))
    if reply.fields:
        # Only a footer comes below the fields.
        footer = _shortened(_without_pings(small_print), CONTENT_LIMIT)
        if pages[-1].card_length + _length(footer) > CARD_LIMIT:
            pages.append(Page())
        pages[-1].footer = footer
    for page in pages:
        page.colour = COLOURS.get(reply.tone)


def _trusted(avatar: str | None) -> str | None:
    """Return an avatar's address if it is a plain one on a platform's own host."""
    if not avatar or not re.fullmatch(r"https://[\w./%?=&+-]{1,500}", avatar, re.ASCII):
        return None
    # ESPN's stock logos are SVG, which Discord does not draw.
    if avatar.endswith(".svg"):
        return None
    return avatar if _AVATAR_HOST.fullmatch(urlsplit(avatar).netloc) else None


def _field(shown: Field) -> tuple[str, str]:
    """Write a field's name and text, with its moment as a timestamp that each reader converts."""
    lines = list(_lines(shown.text))
    if shown.at:
        moment = discord.utils.format_dt(shown.at, "F")
        if shown.countdown:
            moment += f" ({discord.utils.format_dt(shown.at, 'R')})"
        lines.append(moment)
    name = _shortened(escape(" ".join(shown.name.split())), TITLE_LIMIT)
    # Discord refuses an empty name or text.
    return name or "\u200b", _shortened("\n".join(lines), FIELD_LIMIT) or "\u200b"


def _table(table: Table) -> list[str]:
    """Write a table as pieces between which a page may end, and so never after its title."""
    if table.header:
        # A zero-width space keeps a name's backticks from closing the block.
        header, *rows = (
            _without_pings("\n".join(lines)).replace("`", "`\u200b") for lines in grid(table)
        )
        room = CONTENT_LIMIT - TITLE_LIMIT
        lines = [line for row in rows for line in row.splitlines()]
        blocks = _joined(rows if all(_length(row) <= room for row in rows) else lines, room)
        pieces = [f"{_FENCE}\n{header}\n{block}\n{_FENCE}" for block in blocks]
    else:
        pieces = [line for row in table.rows for line in _list_row(row)]
    opening = ["", *_lines(table.title, "**", "**"), *pieces[:1]]
    together = "\n".join(opening)
    if _length(together) <= CONTENT_LIMIT:
        opening = [together]
    return [*opening, *pieces[1:]]


def _list_row(row: Sequence[str]) -> list[str]:
    """Write a row of a list: its first cell in bold, and then the others."""
    label, *others = [" ".join(cell.split()) for cell in row if cell.strip()] or [""]
    rest = ", ".join(others)
    line = f"**{escape(label)}** {escape(rest)}"
    if rest and _length(line) <= CONTENT_LIMIT:
        return [line]
    return list(_lines(f"{label} {rest}"))


def _shortened(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def _lines(text: str, before: str = "", after: str = "") -> Iterator[str]:
    """Escaped lines, each short enough for a message of its own."""
    for line in filter(None, map(str.strip, text.splitlines())):
        whole = _length(escape(line)) <= CONTENT_LIMIT - 10
        # Neither escaping nor UTF-16 more than doubles a character.
        for piece in [line] if whole else textwrap.wrap(line, CONTENT_LIMIT // 2 - 10):
            yield f"{before}{escape(piece)}{after}"


def _fill(lines: Iterable[str], limit: int) -> list[str]:
    """Join lines into the texts of messages, none of them blank."""
    return [text.strip() for text in _joined(lines, limit) if text.strip()]


def _joined(lines: Iterable[str], limit: int) -> list[str]:
    texts: list[str] = []
    for line in lines:
        if texts and _length(texts[-1]) + 1 + _length(line) <= limit:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def _length(text: str) -> int:
    """The strictest way that Discord might count: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _attach(pages: list[Page], uploads: Sequence[Upload], most_bytes: int) -> None:
    for upload in uploads:
        if len(upload.content) > most_bytes:
            continue
        together = [*pages[-1].uploads, upload]
        if (
            len(together) > UPLOADS_PER_MESSAGE
            or sum(len(each.content) for each in together) > most_bytes
        ):
            pages.append(Page())
        pages[-1].uploads.append(upload)


def _by_message(actions: Sequence[Action]) -> Iterator[list[Action]]:
    """Menus first, a row each, and a long one as several; then the buttons."""
    rows = [
        [replace(menu, choices=menu.choices[start : start + CHOICES_PER_MENU])]
        for menu in actions
        if menu.is_menu
        for start in range(0, len(menu.choices) or 1, CHOICES_PER_MENU)
    ]
    buttons = [action for action in actions if not action.is_menu]
    rows += [buttons[i : i + BUTTONS_PER_ROW] for i in range(0, len(buttons), BUTTONS_PER_ROW)]
    for start in range(0, len(rows), ROWS_PER_MESSAGE):
        yield [action for row in rows[start : start + ROWS_PER_MESSAGE] for action in row]


def _component(action: Action, custom_id: str) -> discord.ui.Item[Any]:
    label = action.label[:LABEL_LIMIT]
    if action.lists_channels:
        text_channels = [discord.ChannelType.text, discord.ChannelType.news]
        return discord.ui.ChannelSelect(
            custom_id=custom_id, placeholder=label, channel_types=text_channels
        )
    if action.choices:
        options = [
            discord.SelectOption(label=text[:LABEL_LIMIT], value=value)
            for value, text in action.choices
        ]
        return discord.ui.Select(custom_id=custom_id, placeholder=label, options=options)
    return discord.ui.Button(label=label, custom_id=custom_id)


def _view(actions: Sequence[Action]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, action in enumerate(actions):
        # Discord wants the ids within a message to differ.
        custom_id = f"{_PREFIX}:{number}:{action.button}:{action.argument}"
        if len(custom_id) > CUSTOM_ID_LIMIT:
            raise ValueError(f"The argument of the button {action.button} is too long")
        view.add_item(_component(action, custom_id))
    # A press is understood from its id alone. Stopped, the view is not kept in memory.
    view.stop()
    return view
