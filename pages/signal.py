"""The signal page."""
