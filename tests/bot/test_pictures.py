import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analytics.charts.contests import cashes_chart
from bot.replies.pictures import picture


def test_a_picture_is_drawn_again_only_when_what_it_shows_differs():
    drawn = []

    def chart(cashed, entries):
        drawn.append(entries)
        return cashes_chart(cashed, entries)

    cashed = np.zeros(5000, int)
    first = picture("a", "one", chart, cashed, entries=3)
    again = picture("b", "two", chart, cashed.copy(), entries=3)
    assert (again.png, again.alt, drawn) == (first.png, "two", [3])
    # A repr leaves out the middle of so long an array.
    cashed[1000:4000] = 2
    assert picture("a", "one", chart, cashed, entries=3).png != first.png
    picture("a", "one", chart, cashed, entries=4)
    assert drawn == [3, 3, 4]


def test_askers_share_one_drawing_which_holds_up_no_remembered_picture():
    started, finish, drawn = threading.Event(), threading.Event(), []

    def chart(entries):
        drawn.append(entries)
        if entries == 3:
            started.set()
            assert finish.wait(30)
        return cashes_chart(np.array([1]), entries)

    known = picture("a", "", chart, 2)
    with ThreadPoolExecutor(3) as pool:
        askers = [pool.submit(picture, "a", "", chart, 3) for _ in range(3)]
        assert started.wait(30)
        assert picture("a", "", chart, 2) == known
        finish.set()
    assert len({asker.result().png for asker in askers}) == 1
    assert drawn == [2, 3]
