"""What a worker counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("pyramid_sockets", "Open websockets.", ["kind"], multiprocess_mode="livesum")
MOVES = Counter("pyramid_moves", "Moves checked and stored.")
MOVE_SECONDS = Histogram(
    "pyramid_move_seconds",
    "From taking up a move to having stored it.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
RECORDS_SET_ASIDE = Counter("pyramid_records_set_aside", "Damaged games and races.")
REFUSALS = Counter("pyramid_refusals", "Requests and messages refused.", ["reason"])
SOLVER_QUEUE = Gauge(
    "pyramid_solver_queue", "Solver jobs running or waiting.", ["pool"], multiprocess_mode="livesum"
)
