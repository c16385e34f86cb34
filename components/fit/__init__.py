"""The parts of the Fit page."""
