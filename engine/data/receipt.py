"""The record of what was assumed, repaired or dropped while data was loaded."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Receipt:
    source: str = ""
    credit: str = ""
