import numpy as np
import pandas as pd
import pytest

import engine
from components.charts.base import axis, figure, points
from components.display import Stat
from components.export.content import Report, Table


@pytest.fixture
def report_of():
    """A report in which `name` stands everywhere that a user's text can."""

    def report_of(name="Fund", **tables):
        frame = pd.DataFrame({name: [0.1 + 0.2, np.nan], "words": [name, None]}, [name, "other"])
        data = engine.Dataset(frame, dict.fromkeys(frame, "level"), name=name)
        chart = figure([points([1, 2], [3, 4], name)], axis(name), axis(name))
        return Report(
            title=name,
            answer=f"`{name}` rises.",
            stats=[Stat(f"`{name}`", "0.3")],
            charts={name: chart},
            tables={name: Table(frame.rename_axis(name))} | tables,
            settings={name: name},
            data=[data],
            notes=[f"About `{name}`."],
        )

    return report_of
