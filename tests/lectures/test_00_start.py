import numpy as np

from lecture_lib.labs.nb00_start import HEIGHTS, guess_lab


def test_the_middle_point_beats_every_other_guess_however_high_the_far_point_goes():
    lab = guess_lab()
    for far in (9, 10.5):
        heights = np.where(np.array(HEIGHTS) == max(HEIGHTS), far, HEIGHTS)
        guesses = np.linspace(0, 10, 101)
        best = guesses[np.abs(heights - guesses[:, None]).mean(axis=1).argmin()]
        assert best == np.median(HEIGHTS) != np.mean(heights)
        assert "No other" in lab.set(guess=best, points=enumerate(heights, 1)).caption
    assert "A lower guess" in lab.preset("The average").caption
