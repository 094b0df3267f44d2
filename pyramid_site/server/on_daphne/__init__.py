"""daphne, with the limits, the shortcuts and the orderly shutdown that it lacks.

Only this package reaches into daphne, autobahn and Twisted, so their versions are bounded.
"""
