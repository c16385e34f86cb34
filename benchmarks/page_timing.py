"""Timing controls in Chromium, in turns with a trivial page so that both meet the same load."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.case import PageCase, click
from benchmarks.engine_timing import duration
from tests.browser.driver import ROOT, Visitor, chromium, serve

HEADER = ("Page", "Ours", "Trivial page", "Ratio", "Target", "Server memory")
TRIVIAL = Path(__file__).parent / "trivial_page.py"
REPEATS, STARTS, START_TARGET = 7, 5, 1.5
STOPWATCH = """() => {
    const watch = window.watch = {};
    for (const kind of ['pointerup', 'keydown'])
        addEventListener(kind, () => {
            Object.assign(watch, {chart: null, other: null, progress: null});
            watch.start = performance.now();
        }, true);
    new MutationObserver(changes => {
        const now = performance.now();
        watch.other = now;
        if (changes.some(change => change.target.closest?.('.js-plotly-plot'))) watch.chart = now;
        if (document.querySelector('[data-testid="stSpinner"], [data-testid="stProgress"]'))
            watch.progress ??= now;
    }).observe(document.querySelector('[data-testid="stMain"]'),
        {childList: true, subtree: true, characterData: true});
}"""


def start_row() -> tuple[str, ...]:
    times: dict[Path, list[float]] = {ROOT / "app.py": [], TRIVIAL: []}
    with chromium() as browser:
        for _ in range(STARTS):
            for script, found in times.items():
                visitor = Visitor(browser, "")
                start = time.perf_counter()
                with serve(script) as (address, _):
                    visitor.page.goto(address)
                    visitor.page.wait_for_selector(".js-plotly-plot .point")
                    found.append(time.perf_counter() - start)
                visitor.context.close()
    ours, trivial = map(median, times.values())
    return (*_compared("Start of the server to first chart", ours, trivial, START_TARGET), "")


def page_rows(cases: Sequence[PageCase]) -> Iterator[tuple[str, ...]]:
    with chromium() as browser, serve() as (address, server), serve(TRIVIAL) as (plain, _):
        yardstick = Visitor(browser, plain).open()
        yardstick.page.evaluate(STOPWATCH)
        for case in cases:
            visitor = Visitor(browser, address).open(case.path)
            case.prepare(visitor)
            visitor.page.evaluate(STOPWATCH)
            ours, trivial = [], []
            for turn in range(REPEATS + 1):
                ours.append(_timed(visitor, case.act, turn))
                trivial.append(_timed(yardstick, click("New sample"), turn)[0])
            seconds, progress = zip(*ours[1:], strict=True)  # the first turn pays for imports
            row = _compared(case.name, median(seconds), median(trivial[1:]), case.target)
            if "MISSED" in row[-1] and (shown := [wait for wait in progress if wait]):
                row = (*row[:-1], f"{row[-1]}; progress at {duration(median(shown))}")
            yield (*row, f"{psutil.Process(server.pid).memory_info().rss / 1e6:,.0f} MB")
            visitor.context.close()


def _timed(visitor: Visitor, act: Any, turn: int) -> tuple[float, float | None]:
    """Seconds to the finished redraw, and to the first sign of progress if there was one."""
    act(visitor.page, turn)
    visitor.page.wait_for_function("watch.other !== null")
    watch = visitor.settle().page.evaluate("watch")
    progress = watch["progress"] and (watch["progress"] - watch["start"]) / 1000
    return ((watch["chart"] or watch["other"]) - watch["start"]) / 1000, progress


def _compared(name: str, ours: float, trivial: float, target: float) -> tuple[str, ...]:
    verdict = f"{target:g}x {'met' if ours <= target * trivial else 'MISSED'}"
    return name, duration(ours), duration(trivial), f"{ours / trivial:.1f}x", verdict
