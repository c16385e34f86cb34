"""One server, many people."""

import numpy as np
import pandas as pd
import psutil

from tests.browser.driver import Visitor, serve


def table_with_slope(slope):
    x = np.arange(30.0)
    frame = pd.DataFrame({"dose": x, "effect": slope * x + 0.01 * np.cos(x**2)})
    # The same file name and columns for everyone: only the numbers tell the visitors apart.
    return {
        "name": "trial.csv",
        "mimeType": "text/csv",
        "buffer": frame.to_csv(index=False).encode(),
    }


def test_ten_visitors_at_once_each_see_only_their_own_upload(visit):
    visitors = {slope: visit("/fit?sample=upload") for slope in range(11, 21)}
    for slope, visitor in visitors.items():
        visitor.page.locator('input[type="file"]').set_input_files(table_with_slope(slope))
    for slope, visitor in visitors.items():
        assert f"effect rises by {slope}.0 " in visitor.answer
    stranger = visit(visitor.page.url.removeprefix(visitor.address))
    assert "trial.csv" in stranger.text
    assert "rises by" not in stranger.text


def test_the_servers_memory_levels_off_over_500_refits(browser):
    with serve() as (address, server):
        visitor = Visitor(browser, address).open("/fit?n=20000")
        # Drawing 500 charts would take minutes and tell nothing about the server.
        visitor.page.add_style_tag(content='[data-testid="stPlotlyChart"] { display: none }')
        sizes = []
        for first in range(0, 500, 100):
            visitor.page.evaluate(REFIT, [first, first + 100])
            sizes.append(psutil.Process(server.pid).memory_info().rss / 1e6)
        visitor.context.close()
    # A fit of this size holds 2 MB, so keeping them all would add 800 MB over the last 400.
    assert sizes[-1] - sizes[0] < 40, sizes


REFIT = """async ([first, last]) => {
    const main = document.querySelector('[data-testid="stMain"]');
    for (let seed = first + 1; seed <= last; seed++) {
        [...main.querySelectorAll('button')].find(b => b.textContent.includes('New sample')).click();
        while (!main.textContent.includes(`seed ${seed}.`)) await new Promise(r => setTimeout(r, 5));
    }
}"""
