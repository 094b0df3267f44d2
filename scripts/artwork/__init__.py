"""The drawings that are put together from parts."""
