"""The twelve lessons, and the frame that they play in."""
