"""Timing the public calls against their peers, on fresh inputs."""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

import numpy as np

from benchmarks.case import EngineCase, Peer

HEADER = ("Call", "Size", "Ours", "Peak memory", "Peer", "Theirs", "Times faster", "Target")
MOST_REPEATS, PATIENCE = 7, 3.0  # repeats stop early once they have taken this many seconds


def engine_rows(case: EngineCase) -> Iterator[tuple[str, ...]]:
    rng = np.random.default_rng()
    case.run(case.draw(rng, case.sizes[0]))  # imports are the page benchmark's business
    for size in case.sizes:
        peers = [peer for peer in case.peers if size in peer.targets]
        ours: list[float] = []
        theirs: list[list[float]] = [[] for _ in peers]
        while len(ours) < MOST_REPEATS and sum(ours) < PATIENCE:
            inputs = case.draw(rng, size)
            ours.append(_seconds(case.run, inputs))
            for peer, times in zip(peers, theirs, strict=True):
                # The first run pays for imports, so it is repeated unless it was very long.
                if sum(times[1:]) < PATIENCE and sum(times[:1]) < 5 * PATIENCE:
                    times.append(_peer_seconds(peer, inputs))
        own = (case.name, f"{size:,} {case.unit}", duration(median(ours)), _peak(case, rng, size))
        if not peers:
            yield (*own, "", "", "", "")
        for peer, times in zip(peers, theirs, strict=True):
            seconds = median(times[1:] or times)
            ratio, target = seconds / median(ours), peer.targets[size]
            verdict = (
                "" if target is None else f"{target:g}x {'met' if ratio >= target else 'MISSED'}"
            )
            shown = f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"
            yield (*own, peer.name, duration(seconds), shown, verdict)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"


def _seconds(run: Callable[[Any], object], inputs: Any) -> float:
    start = time.perf_counter()
    run(inputs)
    return time.perf_counter() - start


def _peer_seconds(peer: Peer, inputs: Any) -> float:
    with warnings.catch_warnings(action="ignore"):
        converted = peer.convert(inputs)
        return float(peer.run(converted)) if peer.times_itself else _seconds(peer.run, converted)


def _peak(case: EngineCase, rng: np.random.Generator, size: int) -> str:
    inputs = case.draw(rng, size)
    tracemalloc.start()
    case.run(inputs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:,.{0 if peak >= 1e7 else 1}f} MB"
