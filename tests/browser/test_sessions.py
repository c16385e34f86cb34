"""One server, many people."""

import numpy as np
import pandas as pd
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from tests.browser.driver import serve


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


def refit(session, seed):
    """What a browser sends and waits for. Drawing 500 charts would say nothing about the server."""
    request = BackMsg()
    request.rerun_script.page_name = "fit"
    request.rerun_script.query_string = f"n=20000&seed={seed}"
    session.send(request.SerializeToString())
    replies = b""
    while True:
        reply = session.recv(timeout=60)
        replies += reply
        if ForwardMsg.FromString(reply).HasField("script_finished"):
            assert f"seed {seed}.".encode() in replies
            return


def test_the_servers_memory_levels_off_over_500_refits():
    sizes = []
    with serve() as (address, server):
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        with connect(stream, proxy=None, max_size=None) as session:
            for seed in range(500):
                refit(session, seed)
                sizes.append(psutil.Process(server.pid).memory_info().rss / 1e6)
    # A fit of this size holds 2 MB, so keeping them all would add 800 MB over the last 400.
    assert max(sizes[400:]) - max(sizes[:100]) < 40, sizes[::50]
