import json

import pytest

from lecture_lib.live.controls import slider
from lecture_lib.live.handles import Box, Knob, Points
from lecture_lib.live.lab import Lab


def lab_with(**controls):
    def backdrop(fig):
        # The axes are the middle half of the picture each way.
        return fig.add_axes((0.25, 0.25, 0.5, 0.5), xlim=(0, 10), ylim=(0, 100))

    return Lab(backdrop, controls=controls)


def gesture(lab, action, index=0, x=None, y=None):
    message = {"control": "it", "index": index, "action": action, "x": x, "y": y}
    lab.picture._handle_custom_msg(message, [])
    assert lab.error is None
    return getattr(lab.controls["it"], "value", None)


def test_a_point_follows_the_pointer_snaps_and_stays_inside():
    lab = lab_with(it=Points([(1, 10)], snap=(0.1, 25)))
    assert gesture(lab, "move", x=0.4149, y=0.39) == ((3.3, 75.0),)
    assert json.loads(lab.picture.targets)[0][4:] == [41.5, 37.5, 0, 0]
    assert gesture(lab, "move", x=-3, y=-3) == ((0.0, 100.0),)
    assert gesture(lab, "nudge", x=1, y=1) == ((0.1, 75.0),)


def test_points_are_added_relabelled_and_removed_within_their_count(monkeypatch):
    lab = lab_with(it=Points([(1, 10, True)], labelled=True, count=(1, 2)))
    notices = []
    monkeypatch.setattr(lab.picture, "send", notices.append)
    lab.controls["it"].tool.value = False
    assert gesture(lab, "add", None, 0.5, 0.5) == ((1, 10, True), (5, 50, False))
    assert len(gesture(lab, "add", None, 0.6, 0.5)) == 2
    assert gesture(lab, "tap", 1)[1] == (5, 50, True)
    lab.controls["it"].tool.value = "remove"
    assert gesture(lab, "tap", 0) == ((5, 50, True),)
    assert gesture(lab, "move", 1, 0.3, 0.3) == gesture(lab, "remove") == ((5, 50, True),)
    assert notices == [{"text": "This lab takes from 1 to 2 points."}] * 2


def test_an_edge_moves_one_way_and_stops_at_the_opposite_edge():
    lab = lab_with(it=Box((2, 6, 20, 60)))
    assert gesture(lab, "move", 3, x=0.9, y=0.3) == (2, 6, 20, 90)
    assert gesture(lab, "move", 0, x=0.7, y=0.5) == (6, 6, 20, 90)


def test_a_knob_moves_its_sliders():
    a, b = slider("a", 1, 0, 10, 0.5), slider("b", 10, 0, 80)
    lab = lab_with(a=a, b=b, it=Knob(a, b))
    gesture(lab, "move", x=0.51, y=0.25)
    assert lab.settings == {"a": 5.0, "b": 80}


@pytest.mark.parametrize("points", [[(1, 2, 3)], [(1, float("nan"))], [(1, 2), (3,)]])
def test_malformed_points_are_refused(points):
    with pytest.raises(ValueError, match=r"must be \(x, y\)"):
        Points(points)
