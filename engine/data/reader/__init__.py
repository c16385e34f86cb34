"""Files to Datasets: read cells as text, find the table, then convert each column as a whole."""

from .options import AmbiguousInput, Reading
from .read import read

__all__ = ["AmbiguousInput", "Reading", "read"]
