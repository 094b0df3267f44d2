"""Bots play legal games over real sockets against `pyramid serve`."""
