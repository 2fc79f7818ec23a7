"""The HUD's heading in a closet."""

import pytest


@pytest.mark.parametrize(
    ("door_state", "expected"), [("open", "Nursery, closet open"), ("shut", "Nursery, hiding")]
)
def test_it_says_hiding_only_with_the_door_shut(
    create_ui_driver, get_screen_texts, door_state, expected
):
    ui_driver = create_ui_driver().start_contract("map=house")
    ui_driver.session.run(f"tp p1 21.4 8.25\ndoor nursery_closet_door {door_state}")
    ui_driver.run_frame()
    assert expected in get_screen_texts(ui_driver)
