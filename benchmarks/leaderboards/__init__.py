"""Fills a database with results, and times the boards over HTTP."""
