"""How series look. Colours are Okabe and Ito's and Paul Tol's, made for colour-blind readers.

Colour is never the only difference between two series, so figures can be read in grey.
"""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

BLACK, GREY = "#000000", "#808080"
VERMILION, BLUE, GREEN, ORANGE = "#D55E00", "#0072B2", "#009E73", "#E69F00"
PINK, SKY, INDIGO, OLIVE = "#CC79A7", "#56B4E9", "#332288", "#999933"
WINE, TEAL, PURPLE, BROWN = "#882255", "#44AA99", "#AA4499", "#7A4A12"

_STROKES = "+1234"  # markers without a face, which are harder to see
_SIZES = {"*": 1.6, "D": 0.85, "s": 0.9} | dict.fromkeys(_STROKES, 1.5)


class Style(NamedTuple):
    """The look of one series, in Matplotlib's terms.

    Parameters
    ----------
    colour, marker : str
        A Matplotlib colour and marker.
    filled : bool, default=True
        Whether the marker's face has the colour, and is not white.
    dashes : str, default="-"
        A Matplotlib line style.

    Examples
    --------
    >>> Style(BLUE, "o", filled=False).keywords()["markerfacecolor"]
    'white'
    """

    colour: str
    marker: str
    filled: bool = True
    dashes: str = "-"

    def keywords(self, size: float = 3.6) -> dict[str, Any]:
        """Return arguments for `Axes.plot` that give all markers about the same weight."""
        is_stroke = self.marker in f"x{_STROKES}"
        return {
            "color": self.colour,
            "marker": self.marker,
            "markersize": size * _SIZES.get(self.marker, 1.05),
            "markerfacecolor": self.colour if self.filled else "white",
            "markeredgewidth": 0.9 if is_stroke else 0.3 if self.filled else 0.7,
            "linestyle": self.dashes,
        }


_COLOURS = (PURPLE, TEAL, BROWN, INDIGO, WINE, GREEN, ORANGE)
_SHAPES = [(marker, False) for marker in "*pP<>hd"] + [(marker, True) for marker in _STROKES]


def assign_styles(names: Iterable[str], fixed: Mapping[str, Style]) -> dict[str, Style]:
    """Give each name a style: its fixed one, or one that follows from the name.

    A name therefore looks the same in every report, unless its marker is already taken there.

    Parameters
    ----------
    names : iterable of str
        The names of the series.
    fixed : mapping of str to Style
        The styles that the study has chosen for the names that it knows.

    Returns
    -------
    dict of str to Style
        The styles, in the order of `names`.

    Examples
    --------
    >>> styles = assign_styles(["RS", "mine"], {"RS": Style(BLACK, "x")})
    >>> styles["RS"].marker, styles["mine"] == assign_styles(["mine"], {})["mine"]
    ('x', True)
    """
    wanted = list(names)
    styles = {name: fixed[name] for name in wanted if name in fixed}
    for name in sorted(set(wanted) - set(styles)):
        start = zlib.crc32(name.encode())
        shapes = [(style.marker, style.filled) for style in styles.values()]
        candidates = [
            Style(_COLOURS[step % len(_COLOURS)], *_SHAPES[step % len(_SHAPES)])
            for step in range(start, start + len(_COLOURS) * len(_SHAPES))
        ]
        unused = [style for style in candidates if style not in styles.values()] or candidates
        styles[name] = min(
            unused, key=lambda one: (shapes.count((one.marker, one.filled)), one.marker in _STROKES)
        )
    return {name: styles[name] for name in wanted}
