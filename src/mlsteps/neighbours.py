"""The nearest-neighbour rule: answer like the most similar example."""

import math


def nearest_neighbour(known: list, answers: list, new: list) -> str:
    """Copy the answer of the closest known example."""
    distances = [math.dist(old, new) for old in known]
    nearest = distances.index(min(distances))
    return answers[nearest]
