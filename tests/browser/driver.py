"""A real server and Chromium. The browser tests and the page benchmarks share this."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--enable-unsafe-swiftshader"),
]
SETTLED = """() => {
    const app = document.querySelector('[data-testid="stApp"]');
    const idle = app?.dataset.testScriptState === 'notRunning'
        && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
        && document.querySelector('[data-testid="stMain"] [data-testid="stElementContainer"]')
        && [...document.querySelectorAll('[data-testid="stPlotlyChart"]')]
            .every(chart => chart.querySelector('.main-svg'));
    window.idleSince = idle ? window.idleSince ?? performance.now() : null;
    return idle && performance.now() - window.idleSince > 300;
}"""


@contextmanager
def serve(script=ROOT / "app.py", port=None, env=None):
    """Yields the address and the process of a server that has just started."""
    if port is None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(script)]
    options = ["--server.port", str(port), "--server.headless=true", "--logger.level=warning"]
    process = subprocess.Popen([*command, *options], cwd=ROOT, env=env, stdout=subprocess.DEVNULL)
    try:
        while not _listening(port):
            if process.poll() is not None:
                raise RuntimeError("the server stopped as it started")
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


class Visitor:
    """One person at the app, with browser storage of their own. `page` is Playwright's."""

    def __init__(self, browser, address, width=1280, height=720, dark=False, **options):
        size, scheme = {"width": width, "height": height}, "dark" if dark else "light"
        self.context = browser.new_context(viewport=size, color_scheme=scheme, **options)
        self.context.set_default_timeout(60_000)
        self.page = self.context.new_page()
        self.address = address

    def open(self, path="/"):
        self.page.goto(self.address + path)
        return self.settle()

    def settle(self):
        """Wait until the page has run and drawn its charts, and fail on a traceback."""
        self.page.evaluate("window.idleSince = null")
        self.page.wait_for_function(SETTLED)
        tracebacks = self.page.get_by_test_id("stException").all_inner_texts()
        assert not tracebacks, tracebacks[0]
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        return self.settle()

    def choose(self, label, option):
        """In a drop-down or a multiple choice."""
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).first.click()
        self.page.keyboard.press("Escape")
        return self.settle()

    def upload(self, *files, box=0):
        self.page.locator('input[type="file"]').nth(box).set_input_files(files)
        self.page.wait_for_timeout(500)  # the upload runs before the page does
        return self.settle()

    def turn(self, plot):
        """Drags a 3D chart as a hand would: a frame at a time, and at rest before letting go."""
        box, mouse = plot.bounding_box(), self.page.mouse
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.move(x, y)
        mouse.down()
        for step in range(1, 7):
            mouse.move(x + 10 * step, y)
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settle()
        mouse.up()
        return self.settle()

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    @property
    def answer(self):
        return self.page.get_by_test_id("stMain").locator("h3").first.inner_text()

    def traces(self, chart=0):
        """The names of what a chart draws."""
        plot = self.page.locator(".js-plotly-plot").nth(chart)
        return plot.evaluate("plot => plot.data.map(trace => trace.name)")
