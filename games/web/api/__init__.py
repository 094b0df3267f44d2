"""The JSON API for playing, on django-ninja: one router for each kind of thing."""
