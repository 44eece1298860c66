"""Two synthetic sounds, which are easy to tell apart by ear and by eye."""

import numpy as np

from lecture_lib.maths.arguments import Array

RATE = 8000  # samples a second
SECONDS = 4
# The opening of the traditional round "Frère Jacques": (semitones above the first note, beats).
_TUNE = [(0, 1), (2, 1), (4, 1), (0, 1)] * 2 + [(4, 1), (5, 1), (7, 2)] * 2


def flute_and_siren() -> Array:
    """One sound per row, each with a standard deviation of 1."""
    sounds = np.array([_flute(), _siren()])
    return sounds / sounds.std(axis=1, keepdims=True)


def _flute() -> Array:
    samples_per_beat = RATE * SECONDS // sum(beats for _, beats in _TUNE)
    notes = []
    for semitones, beats in _TUNE:
        t = np.arange(beats * samples_per_beat) / RATE
        loudness = np.minimum(1, np.minimum(t, t[::-1]) / 0.015)  # a sudden start would click
        notes.append(loudness * np.sin(2 * np.pi * 392 * 2 ** (semitones / 12) * t))
    return np.concatenate(notes)


def _siren() -> Array:
    """A sawtooth wave whose pitch rises and falls, built from harmonics that the rate can carry."""
    t = np.arange(RATE * SECONDS) / RATE
    pitch = 170 - 40 * np.cos(np.pi * t)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    harmonics = np.arange(1, 17)
    return np.sinc(harmonics / 17) / harmonics @ np.sin(np.outer(harmonics, phase))
