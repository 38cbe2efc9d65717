import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.discord.pages import COLOURS, escape, notice, paginate, pressed
from bot.replies.packing import pack, unpack
from bot.replies.reply import Action, Field, File, Image, Reply, Table

CHART = Image("chart.png", b"png", "A chart.")


def text_of(pages):
    return "\n".join(text for page in pages for text in (page.content, page.embed) if text)


def as_read(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def assert_within_limits(pages):
    for page in pages:
        assert len(page.content.encode("utf-16-le")) <= 2 * 2000
        assert len(page.embed.encode("utf-16-le")) <= 2 * 4096
        assert len(page.uploads) <= 10 and len(page.actions) <= 25
        assert sum(len(upload.content) for upload in page.uploads) <= 10 * 2**20
        assert page.card_length <= 6000 and len(page.fields) <= 25
        assert all(len(text.encode("utf-16-le")) <= 2 * 1024 for _, text in page.fields)
        assert page.content or page.card_length or page.uploads or page.actions


def test_the_parts_come_in_order():
    reply = Reply(
        "You win.",
        [CHART],
        ["A fact."],
        [Table("Best", [["Al Ace", "", "21 pts"]])],
        ["Small print."],
        [File("lineups.csv", b"QB")],
        [Action("again", "Again")],
    )
    (first,) = paginate(reply)
    assert (first.content, first.uploads[0].alt) == ("**You win.**", "A chart.")
    assert first.embed == "A fact.\n\n**Best**\n**Al Ace** 21 pts\n-# Small print."
    assert (first.uploads[1].name, first.actions) == ("lineups.csv", reply.actions)


def test_without_a_picture_it_is_one_plain_message():
    (page,) = paginate(Reply("Hi.", facts=["A fact."], files=[File("a.csv", b"1")]))
    assert (page.content, page.embed, len(page.uploads)) == ("**Hi.**\nA fact.", "", 1)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone", "@\u200beveryone"),
        ("*Run_CMC_*", r"\*Run\_CMC\_\*"),
        ("🔥Los Niños🔥", "🔥Los Niños🔥"),
        ("$5 or $10^", "$5 or $10^"),
        ("```", r"\`\`\`"),
        ("<@123> <t:1:R>", r"\<@123> \<t\:1:R>"),
        ("[win](https://a.example)", r"\[win](https\://a.example)"),
        ("# Champs", r"\# Champs"),
        ("-# tiny", r"\-# tiny"),
        ("> quoted", r"\> quoted"),
        ("7. Seventh", r"7\. Seventh"),
        (":fire: ||x|| ~~y~~ \\", r"\:fire: \|\|x\|\| \~\~y\~\~ " + "\\\\"),
        ("4.09 at 7:30 pm, give:1", "4.09 at 7:30 pm, give:1"),
    ],
)
def test_names_read_as_typed(typed, sent):
    assert escape(typed) == sent
    assert as_read(sent) == typed


@pytest.mark.parametrize("images", [(), [CHART]])
def test_every_line_of_a_long_answer_arrives_once_in_order(images):
    names = [f"{team:02}" + "🔥*" * 19 for team in range(16)]
    tables = [Table(name, [[name, f"line {line}"] for line in range(5)]) for name in names]
    pages = paginate(Reply("Week 9.", images, tables=tables))
    assert_within_limits(pages)
    rows = [line for line in as_read(text_of(pages)).splitlines() if " line " in line]
    assert rows == [f"**{name}** line {line}" for name in names for line in range(5)]
    assert all(re.search(r"line \d$", page.embed or page.content) for page in pages)


texts = st.builds(
    lambda piece, times: piece * times,
    st.text("ab *_`\\<@:#>-\n🔥", min_size=1, max_size=8),
    st.sampled_from([1, 40, 900]),
)


@settings(max_examples=60)
@given(texts, st.lists(texts, max_size=4), st.booleans())
def test_any_text_fits_and_loses_nothing(headline, facts, with_picture):
    pages = paginate(Reply(f"x{headline}", [CHART] * with_picture, facts))
    assert_within_limits([*pages, notice(headline)])
    # What is left without the renderer's own bold and bullets, its escapes and the spacing.
    read = re.sub(r"(?m)\\(.)|^- |\*\*|\s", r"\1", text_of(pages))
    assert read == "".join("".join(["x", headline, *facts]).split())


def test_many_uploads_and_buttons_spill_over_and_a_huge_file_is_named():
    files = [File(f"{n}.csv", bytes(4 * 2**20)) for n in range(3)] + [
        File("big.csv", bytes(11 * 2**20))
    ]
    actions = [Action("pick", str(number)) for number in range(30)]
    pages = paginate(Reply("Lots.", [CHART] * 12, files=files, actions=actions))
    assert_within_limits(pages)
    names = [upload.name for page in pages for upload in page.uploads]
    assert names == ["chart.png"] * 12 + ["0.csv", "1.csv", "2.csv"]
    assert [action for page in pages for action in page.actions] == actions
    assert "big.csv is left out: it is 11.0 MB" in text_of(pages)


async def test_buttons_are_told_apart_and_carry_their_argument():
    (page,) = paginate(Reply("Hi.", actions=[Action("pick", "L" * 90, "a:b")] * 2))
    first, second = page.arguments()["view"].children
    assert first.custom_id != second.custom_id and len(first.label) == 80
    assert pressed(second.custom_id) == ("pick", "a:b")
    assert pressed("somebody-else:0:pick:a") is None


def card_of(reply):
    (page,) = paginate(reply)
    return page.arguments()["embeds"][0]


def test_a_card_has_colour_title_avatar_fields_and_each_readers_time():
    kickoff = datetime(2026, 11, 15, 18, tzinfo=UTC)
    avatar = "https://sleepercdn.com/avatars/thumbs/ab12"
    fields = [Field("Kickoff", "at <t:1:R>", kickoff, countdown=True)]
    reply = Reply(
        "Win.", notes=["Old."], title="Week 10", tone="good", avatar=avatar, fields=fields
    )
    card = card_of(unpack(pack(reply)))
    assert (card.colour.value, card.author.name) == (COLOURS["good"], "Week 10")
    assert (card.author.icon_url, card.footer.text) == (avatar, "Old.")
    assert card.fields[0].value == "at \\<t\\:1:R>\n<t:1794765600:F> (<t:1794765600:R>)"


@pytest.mark.parametrize(
    ("avatar", "is_shown"),
    [
        ("https://g.espncdn.com/lm-static/logo-packs/a.png", True),
        ("https://g.espncdn.com/lm-static/ffl/images/default_logos/1.svg", False),
        ("https://pictures.example/a.png", False),
        ("https://sleepercdn.com.pictures.example/a.png", False),
        ("https://sleepercdn.com@pictures.example/a.png", False),
        ("https://notespncdn.com/a.png", False),
        ("http://sleepercdn.com/a.png", False),
        ("my logo", False),
    ],
)
def test_an_avatar_comes_only_from_a_platforms_own_host(avatar, is_shown):
    card = card_of(Reply("Hi.", title="Team", avatar=avatar))
    assert card.author.icon_url == (avatar if is_shown else None)


def test_a_long_table_keeps_its_header_and_no_name_closes_its_block():
    rows = [[f"``` {number}", "@everyone"] for number in range(400)]
    pages = paginate(Reply("All.", tables=[Table("Teams", rows, ["Team", "Note"])], tone="info"))
    assert_within_limits(pages)
    blocks = [block for page in pages for block in page.embed.split("```")[1::2]]
    assert all(block.split()[:2] == ["Team", "Note"] for block in blocks)
    read = [line.split() for block in blocks for line in as_read(block).splitlines()[2:]]
    assert read == [["```", str(number), "@everyone"] for number in range(400)]


def test_many_long_fields_spill_over():
    fields = [Field(f"Field {number}", "🔥*" * 20 * number) for number in range(40)]
    pages = paginate(Reply("All.", facts=["x" * 900] * 4, notes=["n" * 1500], fields=fields))
    assert_within_limits(pages)
    assert [name for page in pages for name, _ in page.fields] == [each.name for each in fields]


def test_facts_are_told_apart_and_the_small_print_is_one_line():
    card = card_of(Reply("Hi.", facts=["One.", "Two."], notes=["Old.", "Thin."], tone="info"))
    assert card.description == "- One.\n- Two.\n-# Old. Thin."


def test_details_that_got_no_button_are_still_shown():
    assert "-# More." in text_of(paginate(Reply("Hi.", details=["More."])))


def test_a_reply_packed_by_the_first_release_unpacks():
    body = (
        b'[{"headline":"Hi.","images":[],"facts":["A fact."],"tables":[{"title":"Best","rows":'
        b'[["Al","2 pts"]]}],"notes":["Old."],"files":[],"actions":[],"data":{}}]'
    )
    assert text_of(paginate(unpack(body))) == "**Hi.**\nA fact.\n\n**Best**\n**Al** 2 pts\n-# Old."
