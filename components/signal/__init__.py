"""The parts of the Signal page."""
