import subprocess
import sys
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


def test_the_warm_bot_holds_neither_pandas_nor_scipy_s_algebra():
    script = """
import sys
from bot.imports import import_without
import_without("sqlite_utils", "pandas")
from bot.discord import serve, warming
warming.import_handlers()
warming.dispatch.load_handlers()
print(sorted({"pandas", "scipy.linalg"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
