"""The parts of the Regularization page."""
