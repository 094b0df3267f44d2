"""daphne's `runserver`. As an installed app, daphne would load Twisted for every command."""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
