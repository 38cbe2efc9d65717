from contextlib import suppress
from itertools import accumulate

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from analytics.dfs.contest import Contest
from analytics.errors import InputError
from analytics.words import ordinal
from storage.sources.files.prizes import parse_prizes, read_prizes
from testbed.recordings import DATA, needs_recordings
from testbed.slates import as_csv

TIERS = ((1, 10_000.0), (5, 250.5), (1200, 20.0))


@pytest.mark.parametrize(
    "text",
    [
        "1st $10,000, 2nd-5th $250.50, 6th - 1,200th $20",
        "1st\n$10,000.00\n2nd \N{EN DASH} 5th\n$250.50\n6th - 1200th\n$20.00",
        "1:10000; 2-5:250.5; 6-1200:20; 1201-2000:0",
        "6 to 1200 = 20, 1ST PLACE $10k, 2-3 250.5, 4-5 250.5",
    ],
)
def test_pasted_prizes(text):
    assert parse_prizes(text) == TIERS


@pytest.mark.parametrize(
    "rows",
    [
        [["Place_lo", "Place_hi", "Payout"], [1, 1, 10000], [2, 5, 250.5], [6, 1200, 20]],
        [["Sunday"], ["Place", "Prize"], ["1st", "$10,000"], ["2-5", "$250.50"], ["6-1,200", 20]],
        [["Prizes"], ["1st", "$10,000"], ["2nd - 5th", "$250.50"], ["6th - 1200th", "$20"]],
        [[1, 1, 10000], [2, 5, 250.5], [6, 1200, 20]],
    ],
)
def test_uploaded_prizes(rows):
    assert read_prizes("prizes.csv", as_csv(rows)) == TIERS


def test_prizes_saved_as_the_page_shows_them():
    text = b"1st\n$10,000.00\n2nd - 5th\n$250.50\n6th - 1,200th\n$20\n"
    assert read_prizes("prizes.txt", text) == TIERS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1st $100, 3rd $50", "go on at place 2"),
        ("1-3 $100, 3-4 $50", "go on at place 4"),
        ("1st $5, 2nd $50", "more than the place above"),
        ("1st a ticket", 'from "1st a ticket" on'),
        ("1-500001 $2", "out of range"),
        ("1-5 $0", "1 to 2,000 different prizes"),
        (" ".join(f"{n} ${3000 - n}" for n in range(1, 2002)), "1 to 2,000 different prizes"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_prizes(text)


@given(
    st.lists(st.tuples(st.integers(1, 9000), st.integers(1, 10**7)), min_size=1, max_size=12),
    st.sampled_from([" ", ", ", "\n", "; "]),
    st.sampled_from([str, ordinal, "{:,}".format]),
)
def test_any_table_reads_back(steps, between, place):
    lasts = list(accumulate(places for places, _ in steps))
    prizes = [cents / 100 for cents in accumulate(cents for _, cents in steps)][::-1]
    runs = zip([0, *lasts], lasts, prizes, strict=False)
    text = between.join(f"{place(a + 1)} - {place(b)} ${prize:,.2f}" for a, b, prize in runs)
    assert parse_prizes(text) == tuple(zip(lasts, prizes, strict=True))


@given(st.text("0123456789 $,.-:;stndrhkop\n\N{ARABIC-INDIC DIGIT ONE}", max_size=40) | st.text())
def test_any_text_gives_prizes_or_a_message(text):
    for read in (parse_prizes, lambda text: read_prizes("p.csv", f"Place,Prize\n{text}".encode())):
        with suppress(InputError):
            assert Contest(500_000, 1, read(text)).cumulative()[-1] > 0


@settings(max_examples=400)
@example([(1, 2, 1), (3, 4, 2)])
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4), st.integers(1, 3)), max_size=4))
def test_any_runs_pay_each_place_once_and_in_order_or_are_refused(runs):
    paid = sorted((place, prize) for a, b, prize in runs for place in range(a, b + 1))
    places, prizes = [place for place, _ in paid], [prize for _, prize in paid]
    text = ", ".join(f"{a}-{b} ${prize}" for a, b, prize in runs)
    if (
        runs
        and all(a <= b for a, b, _ in runs)
        and places == list(range(1, len(paid) + 1))
        and prizes == sorted(prizes, reverse=True)
    ):
        tiers = parse_prizes(text)
        assert [next(p for last, p in tiers if place <= last) for place in places] == prizes
    else:
        with pytest.raises(InputError):
            parse_prizes(text)


@needs_recordings
def test_the_real_millionaire_table():
    path = DATA / "dfs/payouts/dk-2017-millionaire-20.csv"
    contest = Contest(321_130, 20, read_prizes(path.name, path.read_bytes()))
    assert (contest.paid, contest.cumulative()[-1]) == (79_306, 5_555_555)
    assert contest.rake == pytest.approx(0.135, abs=0.001)


def test_a_dot_before_three_digits_is_never_read_as_cents():
    table = b"Place;Prize\n1;2.000\n2;1.000\n"
    assert read_prizes("p.csv", table + b"3;7,50") == ((1, 2000), (2, 1000), (3, 7.5))
    with pytest.raises(InputError, match=r"line 2.*thousands"):
        read_prizes("p.csv", table)
    with pytest.raises(InputError, match="thousands"):
        parse_prizes("1st $2.000 2nd $1.000")


def test_a_prize_is_not_dropped_for_want_of_a_place():
    with pytest.raises(InputError, match="line 4: the prize has no place"):
        read_prizes("p.csv", b"Place,Prize\n1,100\n2,50\n,25")
    assert read_prizes("p.csv", b"Place,Prize\n1,100\n2,50\n,150") == ((1, 100), (2, 50))
    with pytest.raises(InputError, match='two "Prize" columns'):
        read_prizes("p.csv", b"Place,Prize,Place,Prize\n1,100,3,20\n2,50,4,10")
