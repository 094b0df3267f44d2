"""One module for each page or family of pages.

A view reads what it needs of SQL in one synchronous loader, and the rest from the live store.
"""
