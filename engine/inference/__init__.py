"""How sure an estimate is: standard errors, tests, and allowances for many tries."""
