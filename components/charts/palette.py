"""Each colour has one meaning. All are colour-blind safe and read on light and dark grounds."""

DATA = "#3D8FD1"  # what was observed
FIT = "#E8710A"  # what the model says
TRUTH = "#009E73"  # what a synthetic sample was made from
REFERENCE = (
    "#8A919C"  # a yardstick: zero, the plain mean, buy-and-hold, least squares beside a rival
)
FLAGGED = "#CC5FA0"  # a row or a result that deserves suspicion

# For telling terms, assets or groups apart. Always label them too.
SERIES = ("#3D8FD1", "#E69F00", "#009E73", "#CC5FA0", "#8C7AE6", "#D55E00", "#56C2E6", "#A39B2E")


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def series_colour(number: int) -> str:
    return SERIES[number % len(SERIES)]
