"""Writing a result as data.csv and an analysis.py that redoes it without this package."""
