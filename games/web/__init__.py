"""The edge of the games: the JSON API, the sockets, and putting refusals into words."""
