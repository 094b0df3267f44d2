"""daphne, with the limits and the orderly stop that it lacks.

Everything here goes through daphne's options, Twisted's factories, producers and transports, and
autobahn's public methods.
"""

import daphne.server  # noqa: F401  It must choose Twisted's reactor before anything else does.
