from datetime import timedelta

from analytics.words import (
    ago,
    chance,
    count,
    listing,
    ordinal,
    signed,
    signed_points,
    with_article,
)


def test_plurals_and_lists():
    assert (count(1, "pick"), count(1200, "pick")) == ("1 pick", "1,200 picks")
    assert [listing(list("abcd")[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listing(list("abcd"), most=2) == "a, b and 2 more"
    assert [ordinal(n) for n in (1, 12, 22, 113)] == ["1st", "12th", "22nd", "113th"]


def test_a_number_takes_the_article_that_it_is_spoken_with():
    for phrase in (
        "8%",
        "81% chance",
        "11%",
        "18-point",
        "800",
        "11,000",
        "$18 bid",
        "8th",
        "11.5",
    ):
        assert with_article(phrase) == f"an {phrase}"
    for phrase in ("1%", "7%", "110", "180-point", "1,800", "<1%", "$5 bid", "1.8"):
        assert with_article(phrase) == f"a {phrase}"


def test_only_a_certainty_reads_as_one():
    assert [chance(p) for p in (0, 0.004, 0.5, 1)] == ["<1%", "<1%", "50%", ">99%"]
    assert chance(1, certain=True) == "100%"


def test_a_gain_has_a_sign_unless_it_rounds_to_nothing():
    assert [signed(x) for x in (12.6, 0.4, -0.4, -3)] == ["+13", "0", "0", "\N{MINUS SIGN}3"]
    assert [signed(x, 1) for x in (0.26, -0.04)] == ["+0.3", "0.0"]
    assert [signed_points(x) for x in (1.2, 2)] == ["+1 pt", "+2 pts"]


def test_ages():
    ages = [ago(timedelta(minutes=m)) for m in (0, 1, 180, 5000)]
    assert ages == ["just now", "1 minute ago", "3 hours ago", "3 days ago"]
