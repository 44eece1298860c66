"""Functions that never end, and students' functions inside labs."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lecture_lib.exercises import check, run_guarded, trials


def spins(beat):
    while True:
        beat()


def sleeps(beat):
    while True:
        beat()
        time.sleep(0.01)


def swallows(beat):
    while True:
        try:
            while True:
                try:  # noqa: SIM105
                    sleeps(beat)
                except BaseException:
                    pass
        except BaseException:
            pass


def floods(beat):
    while True:
        print(beat())


@pytest.mark.parametrize("loop", [spins, sleeps, swallows, floods])
def test_endless_function_really_stops_even_off_the_main_thread(loop, monkeypatch, capsys):
    monkeypatch.setattr(trials, "SECONDS_PER_CASE", 0.3)
    beats, stdout = [0], sys.stdout

    def beat():
        beats[0] += 1

    with ThreadPoolExecutor() as pool:
        result = pool.submit(check, "cost", lambda X, y, theta: loop(beat)).result()
    assert "still running" in result.message and not result.passed
    time.sleep(0.1)
    count = beats[0]
    time.sleep(0.1)
    assert beats[0] == count > 0
    assert sys.stdout is stdout and capsys.readouterr().out == ""


def test_one_long_sleep_does_not_hold_the_caller():
    outcome = run_guarded(lambda: time.sleep(3600), lambda call: call(), seconds=0.05)
    assert "still running after 0.05 s" in outcome.problem


def test_a_slow_import_is_given_time(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.8)\nVALUE = 4")
    monkeypatch.syspath_prepend(tmp_path)
    outcome = run_guarded(lambda: __import__("slow_to_load").VALUE, lambda f: f(), seconds=0.3)
    assert outcome.value == 4


def test_job_gets_flat_arrays_and_keeps_its_own():
    def halve(theta):
        theta /= 2
        return theta.reshape(-1, 1).tolist()

    start = np.array([4.0, 8.0])
    outcome = run_guarded(halve, lambda call: call(call(start)), shape=(2,))
    assert outcome.problem is None
    assert outcome.value.tolist() == [1, 2] and start.tolist() == [4, 8]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x: ..., "Not attempted"),
        (lambda x: print(x), "None"),
        (lambda x: x / 0, "infinity"),
        (lambda x: x.sum(), "shape (2,)"),
        (lambda x: x.nothing, "AttributeError"),
        (lambda x: sys.exit(), "SystemExit"),
        (3, "not a function"),
    ],
)
def test_problems_become_sentences(function, words):
    outcome = run_guarded(function, lambda call: call(np.ones(2)), shape=(2,))
    assert words in outcome.problem and outcome.value is None
    assert outcome.attempted == (words != "Not attempted")


def test_the_labs_own_error_is_not_blamed_on_the_student():
    with pytest.raises(KeyError):
        run_guarded(abs, lambda call: {}["missing"])
