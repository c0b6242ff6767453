import pytest
from playwright.sync_api import expect

from tests.app.charts.reading import overlaps
from tests.browser.driving import mark

# Halos aside, as the browser's own font sets it.
TEXT_BOXES = """() => [...document.querySelectorAll(".stVegaLiteChart svg.marks text:not([stroke])")].map(text => {
  const box = text.getBoundingClientRect()
  return [text.textContent, box.left, box.top + 1.5, box.right, box.bottom - 1.5]
})"""
FITTED = """() => Math.abs(
  document.querySelector("svg.marks").clientWidth - document.querySelector(".stVegaLiteChart").clientWidth
) < 2"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.slow
def test_no_labels_overlap_and_a_click_keeps_the_zoom(page, show):
    show()
    for width in (1024, 1440):
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function(FITTED)
        boxes = page.evaluate(TEXT_BOXES)
        assert len(boxes) > 2 * 17
        assert overlaps(boxes) == []

    clicked, other = mark(page, "Access control and capability models:"), mark(page, "Isolation architectures:")
    before = other.get_attribute("transform")
    page.mouse.move(*centre(clicked))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -200)
    page.keyboard.up("Control")
    expect(other).not_to_have_attribute("transform", before)
    zoomed = other.get_attribute("transform")
    page.mouse.click(*centre(clicked))
    expect(page.locator('.stVegaLiteChart text[fill-opacity="0.42"]').first).to_be_attached()
    assert "category=access-control" in page.url
    assert other.get_attribute("transform") == zoomed
