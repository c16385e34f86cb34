import re

import pytest
from playwright.sync_api import expect

from components.lessons.navigation import COURSE

FITS = """() => {
    const main = document.querySelector('[data-testid="stMain"]');
    const parts = document.querySelectorAll('.st-key-lesson :is(button, p, svg.main-svg)');
    const inside = ({ bottom, right }) => bottom <= innerHeight && right <= innerWidth;
    return main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth
        && [...parts].every(part => inside(part.getBoundingClientRect()));
}"""
EYE = "plot => plot._fullLayout.scene._scene.getCamera().eye"
RECORD_STEPS = """plot => {
    plot.steps = [];
    plot.on('plotly_update', () => plot.steps.push(plot._fullData[0].x.length));
}"""


def grip(visitor, name):
    return visitor.page.get_by_role("slider", name=name, exact=True)


def height_of(visitor, name):
    return float(grip(visitor, name).get_attribute("aria-valuenow"))


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(visitor, name, to):
    """Drag with the mouse to a height on the score axis."""
    mouse, (x, y), start = visitor.page.mouse, centre(grip(visitor, name)), height_of(visitor, name)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y + 80)
    pixels_per_point = 80 / (start - height_of(visitor, name))
    mouse.move(x, y + (start - to) * pixels_per_point, steps=3)
    mouse.up()
    visitor.settle()


def slide(key, times=1):
    def act(visitor):
        for _ in range(times):
            visitor.page.locator(".st-key-lesson-dials").get_by_role("slider").press(key)

    return act


def pick(name):
    return lambda visitor: visitor.page.locator(".st-key-lesson-dials").get_by_text(name).click()


def fit_the_line(visitor):
    drag(visitor, "Left end", 35)
    drag(visitor, "Right end", 77)


PLAYS = {
    (1, 1): fit_the_line,
    (2, 1): lambda visitor: drag(visitor, "Pupil 12", 15),
    (3, 1): pick("Draw 100"),
    (4, 1): pick("Add size of fire"),
    (5, 1): slide("End"),
    (5, 2): slide("ArrowRight", 2),
    (6, 1): pick("Show the dots"),
    (6, 2): lambda visitor: None,
    (7, 1): slide("End"),
    (7, 2): slide("End"),
    (8, 1): slide("ArrowRight", 7),
    (9, 1): slide("Home"),
    (10, 1): slide("End"),
    (11, 1): pick("Returns"),
    (12, 1): pick("Walk forward"),
    (12, 2): pick("Walk forward"),
}


def guessed_right(visitor):
    expect(visitor.page.get_by_text("You guessed right")).to_be_visible(timeout=30_000)
    visitor.settle()


def toggle_presenter(visitor):
    visitor.page.get_by_text("Presenter view").click()
    visitor.settle()


def test_every_lesson_plays_through_and_fits_the_screen_in_both_views(visit):
    visitor, faults = visit("/learn", reduced_motion="reduce"), []
    visitor.page.on("pageerror", faults.append)
    for place in COURSE:
        expect(visitor.page.locator("h2")).to_contain_text(place.lesson.title)
        assert visitor.answer == place.part.question and visitor.page.evaluate(FITS), place
        visitor.click(place.part.answer or "A funnel")
        assert visitor.page.evaluate(FITS), place
        PLAYS[place.number, place.step](visitor)
        guessed_right(visitor)
        assert visitor.page.evaluate(FITS), place
        toggle_presenter(visitor)
        assert visitor.page.evaluate(FITS), place
        if place != COURSE[-1]:
            visitor.click("Next")
    assert not faults


def test_a_teacher_gets_from_the_home_page_through_three_ideas_on_a_projector_offline(visit):
    teacher, outside = visit("/"), []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    teacher.context.route(lambda url: not url.startswith((teacher.address, "blob:")), refuse)
    page = teacher.open("/").page
    page.locator(".st-key-door-learn").click()  # the first click
    expect(page.locator("h2")).to_contain_text("Beat the line")
    small = teacher.settle().page.locator("h3").bounding_box()["height"]
    toggle_presenter(teacher)  # the second
    assert page.locator("h3").bounding_box()["height"] > 1.2 * small
    assert not page.get_by_test_id("stSidebar").is_visible()
    teacher.click("No, only match it")  # the third
    drag(teacher, "Left end", 35)  # the fourth
    assert re.match(r"Your squares add up to [\d,]+", teacher.answer)
    drag(teacher, "Right end", 77)
    guessed_right(teacher)

    teacher.click("Next").click("Swing it visibly")
    drag(teacher, "Pupil 12", 15)
    guessed_right(teacher)
    assert "Huber by" in teacher.answer

    page.get_by_role("button", name="Lessons").click()
    teacher.click("overfitting", role="menuitem").click("Better, then worse")
    slide("End")(teacher)
    guessed_right(teacher)
    assert "present=1" in page.url and not outside

    lesson = teacher.answer
    page.reload()
    assert teacher.settle().answer == lesson
    teacher.click("Open in the lab")
    page.wait_for_url("**/fit?*sample=wave*")
    lab = teacher.settle().answer
    page.reload()
    assert teacher.settle().answer == lab and "degree=15" in page.url


def test_the_line_follows_the_pointer_and_the_keys_without_the_server(visit):
    visitor, sent = visit("/"), []
    page = visitor.page
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visitor.open("/learn?lesson=1")
    area, (x, y) = page.locator("rect.total"), centre(grip(visitor, "Left end"))
    before = area.get_attribute("width"), len(sent)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 50, steps=5)
    assert centre(grip(visitor, "Left end"))[1] == pytest.approx(y + 50, abs=4)
    assert float(area.get_attribute("width")) < float(before[0]) and len(sent) == before[1]
    page.mouse.up()
    page.wait_for_url("**moves=*")

    left, right = height_of(visitor.settle(), "Left end"), height_of(visitor, "Right end")
    grip(visitor, "Whole line").focus()
    for key in ("ArrowUp", "ArrowUp", "Shift+ArrowUp"):
        page.keyboard.press(key)
    page.wait_for_url("**_7")
    visitor.settle().page.keyboard.press("ArrowDown")  # the redraw has kept the focus
    page.wait_for_url("**_6")
    assert (height_of(visitor, "Left end"), height_of(visitor, "Right end")) == (
        left + 6,
        right + 6,
    )
    assert height_of(visitor.click("Reset"), "Left end") == 55


def test_a_finger_drags_a_dot_on_a_phone_and_the_lab_gets_the_moved_scores(visit):
    visitor = visit("/learn?lesson=2&guess=3", width=390, height=844, has_touch=True)
    dot, screen = grip(visitor, "Pupil 12"), visitor.context.new_cdp_session(visitor.page)
    x, y = centre(dot)
    for kind, down in (("Start", 0), ("Move", 40), ("Move", 130), ("End", None)):
        fingers = [] if down is None else [{"x": x, "y": y + down}]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    guessed_right(visitor)
    moved = height_of(visitor, "Pupil 12")
    assert moved < 35
    assert visitor.page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")
    visitor.click("Open in the lab").page.wait_for_url("**/fit?*method=huber*")
    dots = "plot => plot._fullData.filter(t => t.mode === 'markers').flatMap(t => [...t.y])"
    scores = visitor.settle().page.locator(".js-plotly-plot").first.evaluate(dots)
    assert min(scores) == pytest.approx(moved, abs=0.06)


def test_an_animation_plays_without_the_server_and_keeps_the_view(visit):
    visitor = visit("/learn?lesson=10&stride=1.8", reduced_motion="reduce")
    page = visitor.page
    bowl, playing = page.locator(".js-plotly-plot").first, page.locator("[data-playing]")
    expect(playing).to_have_count(0)
    start = bowl.evaluate(EYE)
    visitor.turn(bowl)
    turned = bowl.evaluate(EYE)

    page.emulate_media(reduced_motion="no-preference")
    bowl.evaluate(RECORD_STEPS)
    visitor.context.set_offline(True)
    page.get_by_role("button", name="Play again").click()
    expect(playing).to_have_count(2)
    expect(playing).to_have_count(0, timeout=30_000)
    steps = bowl.evaluate("plot => plot.steps")
    assert steps == sorted(steps) and steps[0] < steps[-1] == 13
    assert bowl.evaluate(EYE) == pytest.approx(turned, abs=0.05) != start

    visitor.context.set_offline(False)
    slide("End")(visitor)
    expect(playing.first).to_be_attached(timeout=30_000)  # a new picture plays by itself
