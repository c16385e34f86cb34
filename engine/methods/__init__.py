"""One file per method, the registry that lists them, and the Fit they all produce."""
