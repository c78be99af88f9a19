"""Lets Ctrl-C, or any signal whose handler raises, end a launch."""

import ctypes
import threading
from collections.abc import Iterator

_Question = ctypes.CFUNCTYPE(ctypes.c_bool)


def _answer(raised: list[BaseException]) -> Iterator[bool]:
    """Python runs the handlers of pending signals whenever this is resumed.

    A function would not do: a handler could raise before its `try`.
    """
    try:
        yield False
        while True:
            yield False
    except GeneratorExit:
        raise
    except BaseException as error:  # noqa: BLE001 (the launch raises it again)
        raised.append(error)
    yield True


def make_question(raised: list[BaseException]) -> object:
    """Makes the callback that a launch asks whether to end.

    If it says yes, `raised` has the reason.
    """
    # Python runs signal handlers only in the main thread.
    if threading.current_thread() is not threading.main_thread():
        return None
    answers = _answer(raised)
    if next(answers):
        raise raised.pop()
    return _Question(answers.__next__)
