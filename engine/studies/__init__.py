"""Whole analyses, built from the parts below them."""
