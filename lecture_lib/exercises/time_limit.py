"""Runs a job on a thread of its own, keeps what it prints, and stops it when time is up.

A signal would do only on Unix and on the main thread, and widget callbacks run on other threads.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

PRINT_LIMIT = 1500
_IMPORT_SECONDS = 60
_GRACE_SECONDS = 0.1
# sys.stdout is shared, so overlapping runs would put it back in the wrong order.
_one_at_a_time = threading.Lock()


class OutOfTime(BaseException):
    """Raised inside a job to end it. `except Exception` does not catch it."""


class _Freeze(BaseException):
    """Ends a job that swallows OutOfTime: Python builds this on the job's thread, for ever."""

    def __init__(self) -> None:
        threading.Event().wait()


class Run(threading.Thread):
    """One job, with its `value` or its `error`, and the start of what it `printed`."""

    def __init__(self, job: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self.job = job
        self.value: Any = None
        self.error: BaseException | None = None
        self.printed = ""
        self.timed_out = False

    def run(self) -> None:
        try:
            with np.errstate(all="ignore"):
                self.value = self.job()
        except BaseException as error:
            self.error = error

    def wait(self, seconds: float) -> None:
        self.join(seconds)
        # A first `import sklearn` can take many seconds, and half an import does lasting harm.
        deadline = time.monotonic() + _IMPORT_SECONDS
        while self._is_importing() and time.monotonic() < deadline:
            self.join(seconds)
            if not self._is_importing():
                self.join(seconds)

    def stop(self) -> None:
        for exception in (OutOfTime, _Freeze):
            if self.is_alive() and self.ident is not None:
                self.timed_out = True
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident), ctypes.py_object(exception)
                )
                self.join(_GRACE_SECONDS)

    def _is_importing(self) -> bool:
        top = sys._current_frames().get(self.ident or 0) if self.is_alive() else None
        return top is not None and any(
            frame.f_code.co_name == "_find_and_load" for frame, _ in traceback.walk_stack(top)
        )


class _Stream:
    """Keeps what a job writes, and passes on what other threads write."""

    def __init__(self, original: Any) -> None:
        self._original = original

    def write(self, text: str) -> int:
        thread = threading.current_thread()
        if not isinstance(thread, Run):
            return self._original.write(text)
        if len(thread.printed) <= PRINT_LIMIT:
            thread.printed += text[: PRINT_LIMIT + 1]
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)


def run_limited(job: Callable[[], Any], seconds: float) -> Run:
    """Run `job` for at most `seconds`. Only the caller's own interrupt is raised from here."""
    if isinstance(threading.current_thread(), Run):
        raise RuntimeError("the call of check is inside the function: remove its indentation")
    run = Run(job)
    with _one_at_a_time, redirect_stdout(_Stream(sys.stdout)), redirect_stderr(_Stream(sys.stderr)):
        try:
            run.start()
            run.wait(seconds)
        finally:
            run.stop()
    return run
