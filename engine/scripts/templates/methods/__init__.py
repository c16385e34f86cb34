"""One file for each method in the registry, each with `estimate(rows, **options)`."""
