"""Runs `pyramid` with its clock set back to when a fixture was made, in ms: the first argument.

Otherwise the fixture's race and session would long since have expired.
"""

import sys
import time

from pyramid_site.cli import main

if __name__ == "__main__":
    real_ns = time.time_ns
    offset_ns = int(sys.argv.pop(1)) * 1_000_000 - real_ns()
    time.time_ns = lambda: real_ns() + offset_ns
    time.time = lambda: time.time_ns() / 1e9
    main()
