"""Find the features that add nothing to those before them."""

import numpy as np

# The share of a feature's variance that the others must leave unexplained for it to count as new.
_NEW_VARIANCE = 1e-11


def redundant_columns(features: np.ndarray) -> dict[int, list[int]]:
    """For each column that is a constant plus a weighted sum of earlier ones, which those are."""
    centred = features - features.mean(axis=0)
    centred /= np.maximum(np.maximum(centred.max(axis=0), -centred.min(axis=0)), 1e-300)
    gram = centred.T @ centred
    lengths = np.sqrt(np.maximum(np.diag(gram), 1e-300))
    correlation = gram / np.outer(lengths, lengths)

    unexplained = correlation.copy()
    kept: list[int] = []
    redundant = {}
    for column in range(len(gram)):
        pivot = unexplained[column].copy()
        if pivot[column] > _NEW_VARIANCE:
            kept.append(column)
            unexplained -= np.outer(pivot, pivot / pivot[column])
        else:
            weights = np.linalg.solve(correlation[np.ix_(kept, kept)], correlation[kept, column])
            redundant[column] = [kept[i] for i in np.flatnonzero(np.abs(weights) > 1e-6)]
    return redundant
