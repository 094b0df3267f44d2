"""What is in progress: the store on Redis or SQLite, broadcasts, feeds and presence."""
