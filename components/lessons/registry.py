"""Every lesson, by its number in the address."""

from components.lessons import (
    beat_the_line,
    downhill,
    flexibility,
    fooling,
    holding_fixed,
    luck,
    one_point,
    random_walks,
    residuals,
    selection,
    twins,
    yes_or_no,
)
from components.lessons.lesson import Lesson

LESSONS: dict[int, Lesson] = {
    1: beat_the_line.LESSON,
    2: one_point.LESSON,
    3: luck.LESSON,
    4: holding_fixed.LESSON,
    5: twins.LESSON,
    6: residuals.LESSON,
    7: flexibility.LESSON,
    8: selection.LESSON,
    9: yes_or_no.LESSON,
    10: downhill.LESSON,
    11: random_walks.LESSON,
    12: fooling.LESSON,
}
