"""CmdStan is installed once, in the user's cache; scratch caches hold hard links to it."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import resources
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from bot.jobs.cmdstan import RETRY_MINUTES, compiled_model, compiled_program, model_names
from bot.jobs.cmdstan_compile import LAYOUT
from bot.jobs.sampling import sample
from bot.runtime import subprocesses
from bot.runtime.runner import StoppedError
from storage.errors import UnavailableError
from tests.support.stan import CACHE, NORMAL_SOURCE, PREFIX, copy_of_models, normal_model

BUILD = """
import sys
from pathlib import Path
from bot.jobs.cmdstan import compiled_program
say = lambda step, done=None: print(step, flush=True)
print(compiled_program(Path(sys.argv[1]), Path(sys.argv[2]), say))
print(sorted({"cmdstanpy", "numpy", "rattler"} & set(sys.modules)))
"""


@pytest.fixture(autouse=True)
def temporary_folder(request, tmp_path, monkeypatch):
    """Installers work in a temporary folder, by which the tests that stop them find them."""
    if "proxy" in request.fixturenames:
        (folder := tmp_path / "temporary").mkdir()
        monkeypatch.setenv("TMPDIR", str(folder))
        monkeypatch.setattr(tempfile, "tempdir", str(folder))


def start_build(cache):
    command = [sys.executable, "-Xutf8", "-c", BUILD, cache, NORMAL_SOURCE]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def at_work_in(cache):
    """Live processes that were started in the folder or told of it."""
    return [
        process
        for process in psutil.process_iter(["cwd", "cmdline", "status"])
        if process.info["status"] != psutil.STATUS_ZOMBIE
        and str(cache) in f"{process.info['cwd']} {' '.join(process.info['cmdline'] or [])}"
    ]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def compiling_in(cache):
    return any(" -c " in " ".join(process.info["cmdline"]) for process in at_work_in(cache))


@pytest.fixture(scope="module")
def installed_copy():
    normal_model()
    # Hard links cannot leave their disk, so the copy lives beside the original.
    with tempfile.TemporaryDirectory(prefix="Zoë O'Neil (home) ", dir=CACHE) as folder:
        skip = shutil.ignore_patterns("builds")
        shutil.copytree(PREFIX, Path(folder, PREFIX.name), True, skip, os.link)
        yield Path(folder).resolve()


@pytest.fixture
def cache(installed_copy):
    """CmdStan and no models, under a name that make and the shell would both trip over."""
    yield installed_copy
    shutil.rmtree(installed_copy / normal_model().parent.name, ignore_errors=True)


@pytest.fixture
def proxy(monkeypatch):
    """Stands between the installer and the internet, and refuses once `answering` is set."""

    class Refuser(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            server.requests += 1
            server.answering.wait()
            self.send_error(403)

        def log_message(self, *parts):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Refuser)
    server.requests, server.answering = 0, threading.Event()
    server.handle_error = lambda *parts: None  # Some callers are killed while they wait.
    for name in ("https_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    threading.Thread(target=server.serve_forever, args=[0.05]).start()
    with server:
        yield server
        server.answering.set()
        server.shutdown()


@pytest.mark.parametrize("name", model_names())
def test_every_shipped_model_is_valid_stan(name, tmp_path):
    normal_model()
    stanc = PREFIX / LAYOUT.cmdstan / "bin" / "stanc"
    source = resources.files("analytics.stan") / f"{name}.stan"
    run = subprocess.run([stanc, f"--o={tmp_path / 'model.hpp'}", source], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def test_a_shipped_model_is_found_by_name():
    name = model_names()[0]
    assert compiled_model(CACHE, name).name.startswith(name)


def test_after_a_kill_two_racing_processes_compile_once(cache, monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "--a-flag-for-some-other-compiler")
    with start_build(cache) as killed:
        assert "Compiling" in killed.stdout.readline()
        eventually(lambda: compiling_in(cache))
        killed.kill()
    eventually(lambda: not at_work_in(cache))
    racers = [start_build(cache), start_build(cache)]
    outputs = [racer.communicate()[0] for racer in racers]
    assert [racer.returncode for racer in racers] == [0, 0]
    assert sorted("Compiling" in output for output in outputs) == [False, True]
    assert sorted("Waiting" in output for output in outputs) == [False, True]
    (executable,) = {Path(output.splitlines()[-2]) for output in outputs}
    posterior = sample(executable, {"N": 40, "y": [4, 6] * 20}, seed=1)
    assert posterior["mu"].mean() == pytest.approx(5, abs=0.05)


def test_cancelling_ends_the_compiler_and_is_no_failure(cache):
    def cancel(step, done=None):
        if compiling_in(cache):
            raise StoppedError

    for _ in range(2):
        with pytest.raises(StoppedError):
            compiled_program(cache, NORMAL_SOURCE, cancel)
        time.sleep(0.5)
        assert not at_work_in(cache)


def test_a_broken_program_is_refused_at_once_the_second_time(cache, tmp_path):
    source = tmp_path / "broken.stan"
    source.write_text("model { nonsense }")
    with pytest.raises(UnavailableError, match="could not be compiled") as refusal:
        compiled_program(cache, source)
    (record,) = cache.glob("failed-broken-*.log")
    assert record.name in str(refusal.value)
    assert "Syntax error" in record.read_text(encoding="utf-8")
    with pytest.raises(UnavailableError):
        compiled_program(cache, source, lambda *heard: pytest.fail("It tried again."))


def test_a_compiled_model_needs_no_compiler_and_no_heavy_import(tmp_path):
    copy = copy_of_models(tmp_path)
    assert start_build(tmp_path).communicate()[0].splitlines() == [str(copy), "[]"]
    assert list(tmp_path.iterdir()) == [copy.parent]


def test_a_model_without_the_summary_tool_gets_it_and_is_not_compiled_again(cache):
    copy = copy_of_models(cache)
    shutil.rmtree(copy.parent / "bin")
    assert compiled_program(cache, NORMAL_SOURCE, lambda *_: pytest.fail("It compiled.")) == copy
    assert sample(copy, {"N": 40, "y": [4, 6] * 20}, seed=1).passed


def test_an_edited_program_is_not_taken_for_the_compiled_one(tmp_path, request):
    copy_of_models(tmp_path)
    request.getfixturevalue("proxy").answering.set()
    edited = tmp_path / NORMAL_SOURCE.name
    edited.write_text(NORMAL_SOURCE.read_text().replace("100", "200"))
    with pytest.raises(UnavailableError):
        compiled_program(tmp_path, edited)


def test_offline_it_fails_once_then_refuses_for_a_while(tmp_path, proxy):
    proxy.answering.set()
    half_installed = tmp_path / PREFIX.name / "bin"
    half_installed.mkdir(parents=True)

    def requests_in_a_try():
        before = proxy.requests
        with pytest.raises(UnavailableError, match="needs the internet"):
            compiled_program(tmp_path, NORMAL_SOURCE)
        return proxy.requests - before

    assert requests_in_a_try() > 0
    assert not half_installed.exists()
    assert requests_in_a_try() == 0
    long_ago = time.time() - RETRY_MINUTES * 60 - 1
    os.utime(tmp_path / "failed-install.log", (long_ago, long_ago))
    assert requests_in_a_try() > 0


def test_the_installer_dies_with_its_parent(tmp_path, proxy):
    with start_build(tmp_path) as build:
        eventually(lambda: proxy.requests)
        assert at_work_in(tmp_path / "temporary")
        build.kill()
        eventually(lambda: not at_work_in(tmp_path))
    assert not list((tmp_path / "temporary").iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
def test_an_interrupted_install_is_not_remembered_as_a_failure(tmp_path, proxy):
    def interrupt(step, done=None):
        for installer in at_work_in(tmp_path):
            installer.terminate()

    with pytest.raises(UnavailableError, match="interrupted"):
        compiled_program(tmp_path, NORMAL_SOURCE, interrupt)
    assert not list(tmp_path.glob("failed-*"))


def test_a_stalled_download_is_given_up(tmp_path, proxy, monkeypatch):
    monkeypatch.setattr(subprocesses, "SILENT_MINUTES", 0.005)
    with pytest.raises(UnavailableError):
        compiled_program(tmp_path, NORMAL_SOURCE)
    assert "Nothing happened" in (tmp_path / "failed-install.log").read_text()


def test_waiting_for_another_build_can_be_cancelled(tmp_path):
    def cancel(step, done=None):
        assert "Waiting" in step
        raise StoppedError

    with FileLock(tmp_path / "cmdstan.lock"), pytest.raises(StoppedError):
        compiled_program(tmp_path, NORMAL_SOURCE, cancel)


def test_an_unusable_cache_folder_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UnavailableError, match="FRONTOFFICE_CACHE"):
        compiled_program(tmp_path / "file" / "cache", NORMAL_SOURCE)
