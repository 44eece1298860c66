from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from lecture_lib.live import style

CONCEPTS = ["TRAIN", "VALIDATION", "TEST", "MODEL", "TRUTH", "ERROR", "PENALTY"]

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)


def cielab(colour, vision):
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(RGB_TO_XYZ @ np.clip(vision @ linear, 0, 1) / RGB_TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("vision", VISION)
def test_concepts_look_different_to_everyone(vision, dark):
    colours = {name: getattr(style, name) for name in [*CONCEPTS, "PAPER"]}
    seen = {
        name: cielab(style.DARK_VERSION[colour] if dark else colour, np.array(VISION[vision]))
        for name, colour in colours.items()
    }
    gaps = {(a, b): np.linalg.norm(seen[a] - seen[b]) for a, b in combinations(seen, 2)}
    assert not {pair: gap for pair, gap in gaps.items() if gap < 14}
