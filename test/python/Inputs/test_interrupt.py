"""Signals that arrive during a launch."""

import os
import signal
import threading
from pathlib import Path

import asc_clang
import numpy as np
import pytest

SOURCE = Path(__file__).parent / "endless.cpp"


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "checked"])
def library(request: pytest.FixtureRequest) -> asc_clang.Library:
    return asc_clang.compile(SOURCE, check=request.param)


def send_soon(number: int) -> None:
    threading.Timer(0.1, os.kill, (os.getpid(), number)).start()


@pytest.mark.parametrize("kernel", ["stays", "computes", "holdsUpBarrier", "circles"])
def test_ctrl_c_ends_a_launch(library: asc_clang.Library, kernel: str) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    out = np.zeros(4 * 64, np.float32)
    with pytest.raises(KeyboardInterrupt):
        send_soon(signal.SIGINT)
        library.launch(kernel, 4, out, 0)
    library.launch("stays", 4, out, 64)
    assert (out == 2).all()


def test_a_handler_that_returns_ends_nothing(library: asc_clang.Library) -> None:
    flag = np.zeros(64, np.float32)
    signal.signal(signal.SIGUSR1, lambda *_: flag.fill(1))
    done = threading.Event()

    def keep_sending() -> None:
        while not done.wait(0.1):
            os.kill(os.getpid(), signal.SIGUSR1)

    sender = threading.Thread(target=keep_sending)
    sender.start()
    try:
        library.launch("polls", 2, flag, 0)
    finally:
        done.set()
        sender.join()
    assert flag[0] == 1


def test_a_deadlock_is_reported(library: asc_clang.Library) -> None:
    with pytest.raises(asc_clang.LaunchError, match="no block can go on"):
        library.launch("polls", 2, np.zeros(64, np.float32), 0)
