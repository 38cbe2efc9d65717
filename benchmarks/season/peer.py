"""fantasyfb's seasons a second, in a process of its own. Reads its inputs as JSON."""

import json
import sys
import time

import pandas as pd
from fantasyfb.sim.season_simulator import SeasonSimulator

if __name__ == "__main__":
    given = json.load(sys.stdin)
    simulator = SeasonSimulator(given["settings"])
    tables = pd.DataFrame(given["projections"]), pd.DataFrame(given["schedule"])
    simulator.simulate_season(*tables, num_sims=2)
    start = time.process_time()
    simulator.simulate_season(*tables, num_sims=given["simulations"])
    print(given["simulations"] / (time.process_time() - start))
