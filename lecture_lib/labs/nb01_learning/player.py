"""Buttons that play mixtures of a few sounds.

The sounds go to the browser once, and it mixes them. So a slider sends only a few gains, a sound
changes while it plays, and the saved notebook holds no audio.
"""

from collections.abc import Sequence

import numpy as np
import traitlets
from numpy.typing import NDArray

from lecture_lib.live.scripted import Scripted, script


class SoundPlayer(Scripted):
    """`gains[track][sound]` says how much of each row of `sounds` the button `track` plays."""

    _esm = script(__file__)

    samples = traitlets.Bytes().tag(sync=True)
    rate = traitlets.Int().tag(sync=True)
    tracks = traitlets.Any().tag(sync=True)
    gains = traitlets.Any(()).tag(sync=True)

    def __init__(self, sounds: NDArray, rate: int, tracks: Sequence[str]) -> None:
        samples = (32767 * sounds / np.abs(sounds).max()).astype("<i2").tobytes()
        super().__init__(samples=samples, rate=rate, tracks=list(tracks))
