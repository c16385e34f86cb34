"""What a lesson's numbers amount to, in words."""

from dataclasses import dataclass

from ... import wording


@dataclass(frozen=True)
class Finding:
    sentence: str
    bears_out: bool  # the lesson's point can be seen in these numbers; not every sample shows it


def fixed(value: float, decimals: int = 1) -> str:
    """Numbers that a sentence compares need the same decimals, not the same digits."""
    return wording.fixed(value, decimals)
