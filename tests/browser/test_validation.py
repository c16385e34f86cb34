def test_the_penalty_slider_redraws_and_its_model_opens_on_other_pages(visit):
    visitor = visit("/regularization")
    assert {"Real", "Noise"} <= set(visitor.traces())
    best = visitor.answer
    visitor.click("Simplest")
    assert visitor.answer != best and "simplest" in visitor.answer
    visitor.page.get_by_role("slider", name="Penalty").press("ArrowLeft")
    visitor.page.wait_for_url("**step=*")
    assert visitor.settle().answer.startswith("At this penalty")
    visitor.click("Validate")
    assert "l1=" not in visitor.page.url
    assert "/validation" in visitor.page.url
    assert visitor.answer.startswith("Lasso beat the plain mean")


def test_a_rolling_window_and_the_leaderboard_are_restored_by_a_reload(visit):
    visitor = visit("/validation")
    assert visitor.traces(1) == ["Learns from", "Gap", "Predicts"]
    expanding = visitor.text
    visitor.click("Rolling", role="radio").click("Leaderboard", role="tab")
    assert "The plain mean" in visitor.text
    assert visitor.text[:200] != expanding[:200]
    before = visitor.text
    visitor.page.reload()
    assert visitor.settle().text == before
