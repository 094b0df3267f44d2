"""Sets up a solver process. It imports nothing of Django, so that one starts quickly."""

import gc
import multiprocessing
import os
import signal
import threading


def prepare(niceness: int) -> None:
    os.nice(niceness)
    # Ctrl-C reaches the whole process group, and the worker decides how things stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000, 2, 2)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
