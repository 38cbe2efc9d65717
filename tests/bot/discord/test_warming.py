import threading

from bot.commands import dispatch
from bot.discord import warming


def test_another_process_compiles_once_and_can_be_stopped(tmp_path, monkeypatch):
    runs, loads, stopping = tmp_path / "runs", [], threading.Event()
    monkeypatch.setattr(dispatch, "load_handlers", lambda: loads.append(runs.read_text()))
    monkeypatch.setattr(warming, "_LOAD_HANDLERS", "import time; time.sleep(600)")
    threading.Timer(0.1, stopping.set).start()
    warming.warm_handlers(tmp_path, stopping)
    assert loads == []

    monkeypatch.setattr(warming, "_LOAD_HANDLERS", f"open({str(runs)!r}, 'a').write('once')")
    monkeypatch.setattr(warming, "fingerprint", lambda *_: "the same code")
    for _ in range(2):
        warming.warm_handlers(tmp_path, threading.Event())
    assert loads == ["once", "once"]
