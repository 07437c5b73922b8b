"""Categories that no labelled row has, and about which the labels therefore say nothing."""

from typing import NamedTuple

from alr.numerics.arrays import Flags, Floats
from alr.tables.encoder import Encoder
from alr.tables.encoding import Kind


class Level(NamedTuple):
    """A category, and the value that marks it in an encoded column."""

    name: str
    column: int
    value: int


def unlabelled_levels(encoder: Encoder, labelled: Floats) -> list[Level]:
    """List the categories that none of the encoded `labelled` rows has."""
    levels, start = [], 0
    for feature in encoder.features:
        for rank, level in enumerate(feature.levels if feature.kind is not Kind.ORDERED else ()):
            column, value = (start + rank, 1) if feature.width > 1 else (start, rank)
            if not (labelled[:, column] == value).any():
                levels.append(Level(f"{feature.name} = {level}", column, value))
        start += feature.width
    return levels


def has_level(X: Floats, levels: list[Level]) -> Flags:
    """Tell which encoded rows are of one of these categories."""
    columns, values = [level.column for level in levels], [level.value for level in levels]
    return (X[:, columns] == values).any(axis=1)
