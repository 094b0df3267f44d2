"""Runs the solver for the site, in other processes: proven deals, coaching and reviews."""
