"""The work that a worker does besides answering."""
