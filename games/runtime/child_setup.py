"""Sets up a worker's child process. It imports nothing of Django, so that a solver starts soon."""

import gc
import multiprocessing
import os
import signal
import threading

# This gives a solver a third of an ordinary process's CPU share. Players wait for its jobs too, and
# at the lowest priority a busy machine would stretch a tenth of a second of solving into twenty.
_NICENESS = 5


def prepare() -> None:
    # Ctrl-C reaches the whole process group, and the worker decides how things stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000, 2, 2)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def give_way() -> None:
    os.nice(_NICENESS)


def end_all() -> None:
    """Kills every child process. Otherwise Python would wait for their jobs as it exits."""
    for process in multiprocessing.active_children():
        process.kill()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
