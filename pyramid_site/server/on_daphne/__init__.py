"""daphne, with the limits and the orderly stop that it lacks.

Everything here goes through daphne's options, Twisted's factories and producers, and autobahn's
callbacks.
"""
