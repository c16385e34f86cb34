"""Numbers as they are written in sentences, with no more digits than a reader can use."""

from math import floor, isfinite, isnan, log10


def number(value: float, digits: int = 3) -> str:
    """To `digits` significant figures, but never rounding away part of a whole number."""
    if not isfinite(value):
        return "–" if isnan(value) else f"{'−' * (value < 0)}∞"
    if value == 0:
        return "0"
    magnitude = floor(log10(abs(float(f"{value:.{digits}g}"))))
    if -5 < magnitude < 9:
        text = f"{value:,.{max(digits - 1 - magnitude, 0)}f}"
    else:
        text = f"{value:.{digits - 1}e}"
    return text.replace("-", "−")


def fixed(value: float, decimals: int = 3) -> str:
    """To a set number of decimals, for figures with a known scale such as correlations."""
    return f"{value:z,.{decimals}f}".replace("-", "−") if abs(value) < 1e6 else number(value)


def percent(share: float, decimals: int = 1) -> str:
    if not isfinite(share):
        return "–"
    return f"{share:z,.{decimals}%}".replace("-", "−")


def p_number(p_value: float) -> str:
    if isnan(p_value):
        return "–"
    if p_value < 0.001:
        return "< 0.001"
    # Near the 5% line, two decimals would hide which side a value is on.
    return f"{p_value:.3f}" if p_value < 0.1 else f"{p_value:.2f}"


def p_text(p_value: float) -> str:
    return f"p {'' if p_value < 0.001 else '= '}{p_number(p_value)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
