"""Rolling and walk-forward fits, and their scores."""
