"""Games: the engine, the solver, the live store and the Django app around them."""
