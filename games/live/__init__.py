"""Games and races in progress: one interface, on Redis or embedded."""
