"""The shattering lab in real JupyterLab: the verdict follows the mouse."""

from playwright.sync_api import expect

from tests.browser import driver

LAB = "from lecture_lib.labs import nb08_vc_dimension as labs\nlabs.shattering_lab()"
SHATTERED = "Shattered! Rectangles realise all 16 labellings"
PATIENCE = {"timeout": driver.PATIENCE_MS}


def test_a_point_dragged_into_the_box_of_the_others_ends_the_shattering(browser, server):
    with driver.notebook(browser, server, server.write("shattering.ipynb", LAB)) as page:
        driver.run_all(page)
        caption, handles = page.locator(".ll-caption"), page.locator(".ll-handle")
        expect(caption).to_contain_text(SHATTERED, **PATIENCE)
        picture = page.locator(".ll-moving")
        diamond = picture.inner_html()
        *others, (x, y) = map(driver.centre, handles.all())
        xs, ys = zip(*others, strict=True)
        assert x < min(xs), "the negative starts to the left of the others' box"

        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move((x + min(xs)) / 2, y, steps=4)
        driver.settle(page)
        assert SHATTERED in caption.inner_text()
        assert picture.inner_html() != diamond

        # The button stays down: the verdict must not wait for the end of the drag.
        page.mouse.move(sum(xs) / 3, sum(ys) / 3, steps=4)
        expect(caption).to_contain_text("Not shattered", **PATIENCE)
        expect(caption).to_contain_text("The large one is impossible")
        page.mouse.up()
        driver.settle(page)
        assert "Not shattered" in caption.inner_text()

        inside_x, inside_y = driver.centre(handles.last)
        driver.drag(handles.last, x - inside_x, y - inside_y)
        assert SHATTERED in caption.inner_text()
