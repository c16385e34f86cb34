"""Checking a signal: a verdict that noise cannot win, and the evidence behind it."""
