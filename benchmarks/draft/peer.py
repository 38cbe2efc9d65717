"""fantasyfb's mock drafts a second, in a process of its own. Reads its inputs as JSON."""

import json
import sys
import time

import pandas as pd
from fantasyfb.drafts.tools import MockDraft

if __name__ == "__main__":
    given = json.load(sys.stdin)
    mock = MockDraft(pd.DataFrame(given["players"]), given["roster"], given["teams"], my_pick=6)
    assert len(mock.simulate(seed=0)) == given["picks"]
    start = time.process_time()
    mock.simulate_many(given["drafts"], seed=1)
    print(given["drafts"] / (time.process_time() - start))
