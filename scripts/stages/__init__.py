"""What `scripts.find_stages` looks for."""
