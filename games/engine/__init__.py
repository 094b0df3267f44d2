"""The rules of Pyramid: pure, immutable, and free of Django, I/O, clocks and global randomness."""
