"""Factor regressions: which exposures explain an asset's returns, and what is left over."""
