import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.dfs.sites import FORMATS
from analytics.dfs.standings import place
from analytics.errors import InputError
from storage.sources.files.own_lineups import read_lineups
from storage.sources.files.standings import read_standings, split_lineup
from storage.sources.files.uploads import write_lineups
from testbed.contests import invent_market, lineups_of, sampler_for, standings_rows
from testbed.recordings import DATA, needs_recordings
from testbed.slates import as_csv, invent_slate

NAMES = st.from_regex(r"[A-Z][a-z.']{3,6}( [A-Z][a-z-]{3,8})?( III| Jr\.)?", fullmatch=True).filter(
    lambda name: "flex" not in name.lower().split()
)


def contest(kind="tournament", format_="dk-classic", size=700):
    market = invent_market(format_)
    lineups = lineups_of(market, sampler_for(market, kind).draw(size))
    return market, lineups, standings_rows(market.slate, lineups, market.points.tolist())


@given(st.sampled_from(["dk-classic", "dk-showdown"]), st.data())
def test_a_lineup_string_reads_back_in_any_order(format_, data):
    seats = [(slot.name, data.draw(NAMES)) for slot in FORMATS[format_].slots]
    text = " ".join(f"{slot} {name} " for slot, name in data.draw(st.permutations(seats)))
    read = zip((slot for slot, _ in seats), split_lineup(text), strict=True)
    assert sorted(read) == sorted((slot, name.lower()) for slot, name in seats)


@given(st.lists(st.sampled_from(["CPT", "FLEX", "QB", "Al", " ", "flex"]) | st.text(max_size=3)))
def test_any_string_is_a_whole_lineup_or_none(words):
    names = split_lineup(" ".join(words))
    assert len(names) in (0, 6, 9)
    assert all(names)


@given(st.sampled_from(["dk-classic", "dk-showdown"]), st.data())
def test_a_string_with_one_wrong_seat_is_no_lineup(format_, data):
    seats = [f"{slot.name} Al Ace" for slot in FORMATS[format_].slots]
    wrong = data.draw(st.sampled_from(["QB Al Ace", "CPT Al Ace", "WR", "Al Ace", ""]))
    place = data.draw(st.integers(0, len(seats) - 1))
    is_changed, seats[place] = seats[place] != wrong, wrong
    assert bool(split_lineup(" ".join(seats))) != is_changed


@pytest.mark.parametrize(
    ("kind", "format_"),
    [("tournament", "dk-classic"), ("double-up", "dk-classic"), (None, "dk-showdown")],
)
def test_standings_read_back(kind, format_):
    market, lineups, rows = contest(kind or "tournament", format_)
    read = read_standings("standings.csv", as_csv(rows, delimiter=";"), "USER3")
    placed = place(read, market.slate)
    assert sorted(map(sorted, placed.lineups.tolist())) == sorted(map(sorted, lineups))
    assert read.own == list(range(3, 700, 7))
    assert read.is_whole
    assert kind in (read.kind, None)
    assert placed.fits()
    assert not place(read, invent_slate(format_, 4, seed=1)).fits()


def test_a_curled_apostrophe_names_the_same_player():
    names = split_lineup("CPT D\u2019Al Ace FLEX B FLEX C FLEX D FLEX E FLEX F")
    assert names[0] == "d'al ace"


def test_a_player_with_a_line_for_each_slot_is_added_up():
    *_, rows = contest()
    whole = read_standings("a.csv", as_csv(rows))
    name, _, share, points = rows[1][7:]
    rows[1][9] = f"{float(share[:-1]) - 0.1}%"
    rows[-1] += [name, "FLEX", "0.1%", points]
    assert read_standings("a.csv", as_csv(rows)).owned == pytest.approx(whole.owned)


def test_faulty_standings_are_refused():
    *_, rows = contest()
    with pytest.raises(InputError, match='no "Lineup" column'):
        read_standings("a.csv", as_csv([row[:5] + row[6:] for row in rows]))
    with pytest.raises(InputError, match="adds up to"):
        read_standings("a.csv", as_csv([rows[0], *(r[:7] for r in rows[1:60]), *rows[60:]]))
    with pytest.raises(InputError, match=r"limit of 40 MB.*first 60,000 lines"):
        read_standings("a.csv.gz", gzip.compress(b"1,1\n" * 11_000_000, 1))


def test_a_long_file_is_read_from_the_top(monkeypatch):
    *_, rows = contest()
    monkeypatch.setattr("storage.sources.files.standings.MAX_ROWS", 600)
    read = read_standings("a.csv", as_csv(rows))
    assert (len(read.points), read.is_whole) == (599, False)
    assert read.owned.sum() == pytest.approx(9, abs=0.01)


@pytest.mark.parametrize("format_", list(FORMATS))
def test_an_upload_file_reads_back(format_):
    market = invent_market(format_)
    lineups = lineups_of(market, sampler_for(market).draw(5))
    assert read_lineups("a.csv", write_lineups(market.slate, lineups), market.slate) == lineups
    twice = (*lineups[0][:2], lineups[0][1], *lineups[0][3:])
    with pytest.raises(InputError, match=r"line 2: .* twice"):
        read_lineups("a.csv", write_lineups(market.slate, [twice]), market.slate)


@needs_recordings
@pytest.mark.parametrize(
    ("name", "entries", "top", "kind"),
    [
        ("2017-wk01-dk/standings-goalline-75", 655, 187.44, "tournament"),
        ("2017-wk02-dk/standings-doubleup-100", 1111, 212.18, "double-up"),
        ("2021-wk17-dk-showdown/standings-main", 7927, 116.8, "tournament"),
        ("2025-wk06-dk/standings-top", 334, 233.6, "tournament"),
    ],
)
def test_real_standings(name, entries, top, kind):
    read = read_standings("a.csv.gz", (DATA / f"dfs/slates/{name}.csv.gz").read_bytes())
    assert (len(read.points), read.points[0], read.kind) == (entries, top, kind)
    assert read.is_whole == (entries != 334)
    times = [1.5, *[1] * 5] if read.is_single_game else np.ones(9)
    assert read.scored[read.lineups[0]] @ times == pytest.approx(top)
