"""The site as a whole: settings, routes, the `pyramid` command and the server."""
