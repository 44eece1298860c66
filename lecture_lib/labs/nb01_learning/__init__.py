"""The labs of notebook 01: one for each kind of learning."""

from .baskets import baskets_lab
from .clustering import clustering_lab
from .cocktail import cocktail_party_lab
from .experience import experience_lab
from .maze import maze_lab
from .supervised import supervised_lab

__all__ = [
    "baskets_lab",
    "clustering_lab",
    "cocktail_party_lab",
    "experience_lab",
    "maze_lab",
    "supervised_lab",
]
