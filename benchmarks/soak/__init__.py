"""Bots play through random faults, and then every move and every socket is accounted for."""
