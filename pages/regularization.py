"""The regularization page."""
