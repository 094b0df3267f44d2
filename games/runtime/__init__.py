"""What a process needs to run the rest: its Worker, tasks, SQL, metrics and child processes."""
