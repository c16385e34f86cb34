"""One Check per assumption."""
