"""The factors page."""
