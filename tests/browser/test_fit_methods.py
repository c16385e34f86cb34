def test_huber_holds_the_slope_that_outliers_drag_down(visit):
    visitor = visit("/fit?broken=outliers")
    assert "rises by 1.58" in visitor.answer
    visitor.choose("Method", "Huber")
    assert "rises by 1.96" in visitor.answer
    assert {"Fit", "Least squares", "Down-weighted"} <= set(visitor.traces())


def test_the_threshold_slider_changes_the_calls_and_the_link(visit):
    visitor = visit("/fit?sample=yes_no&method=logistic")
    before = visitor.answer
    visitor.page.get_by_role("slider", name="Threshold").press("End")
    assert visitor.settle().answer != before
    assert "calls 49.0% of rows right" in visitor.answer  # nothing is called yes
    assert "call_above=1" in visitor.page.url
    assert "Your threshold" in visitor.traces(1)


def test_a_typed_bandwidth_replaces_the_chosen_one(visit):
    visitor = visit("/fit?sample=curve&method=kernel")
    assert "chose the bandwidth" in visitor.text
    box = visitor.page.get_by_role("spinbutton", name="Bandwidth")
    box.fill("30")
    box.press("Enter")
    assert "accounts for 0%" in visitor.settle().answer
    assert "chose the bandwidth" not in visitor.text
    assert "Window" in visitor.traces()
