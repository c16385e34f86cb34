"""What a lesson's numbers amount to, in words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    sentence: str
    bears_out: bool  # the lesson's point can be seen in these numbers; not every sample shows it


def fixed(value: float, decimals: int = 1) -> str:
    """Numbers that a sentence compares need the same decimals, not the same digits."""
    return f"{value:z,.{decimals}f}".replace("-", "−")
