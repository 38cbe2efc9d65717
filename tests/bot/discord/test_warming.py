import os
import threading
import time
from functools import partial

from bot.commands import dispatch
from bot.discord import warming


def test_another_process_compiles_once_and_can_be_stopped(tmp_path, monkeypatch):
    warmed, stopping = [], threading.Event()
    monkeypatch.setattr(dispatch, "load_handlers", partial(time.sleep, 600))
    threading.Timer(0.1, stopping.set).start()
    warming.warm_handlers(tmp_path, stopping, lambda: warmed.append(True))
    assert not warmed

    note_process = f"import os; open({str(tmp_path / 'runs')!r}, 'a').write(f'{{os.getpid()}} ')"
    monkeypatch.setattr(dispatch, "load_handlers", partial(exec, note_process))
    monkeypatch.setattr(warming, "fingerprint", lambda *_: "the same code")
    for _ in range(2):
        warming.warm_handlers(tmp_path, threading.Event(), lambda: warmed.append(True))
    runs = (tmp_path / "runs").read_text().split()
    assert [run == str(os.getpid()) for run in runs] == [False, True, True]
    assert warmed == [True, True]
