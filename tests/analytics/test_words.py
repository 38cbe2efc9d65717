from datetime import timedelta

from analytics.words import ago, chance, count, listing, ordinal


def test_plurals_and_lists():
    assert (count(1, "pick"), count(1200, "pick")) == ("1 pick", "1,200 picks")
    assert [listing(list("abcd")[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listing(list("abcd"), most=2) == "a, b and 2 more"
    assert [ordinal(n) for n in (1, 12, 22, 113)] == ["1st", "12th", "22nd", "113th"]


def test_only_a_certainty_reads_as_one():
    assert [chance(p) for p in (0, 0.004, 0.5, 1)] == ["<1%", "<1%", "50%", ">99%"]
    assert chance(1, certain=True) == "100%"


def test_ages():
    ages = [ago(timedelta(minutes=m)) for m in (0, 1, 180, 5000)]
    assert ages == ["just now", "1 minute ago", "3 hours ago", "3 days ago"]
