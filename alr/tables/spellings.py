"""Which spellings mean one category, and notes on those that might."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from alr.tables.encoding import Feature
from alr.tables.wording import folded, listed, quoted

_UNKNOWN = re.compile(r"n/a|#n/a|nan|<na>|#[a-z/0]+[!?]")  # but NA and None may be names
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x7f\u00ad\u200b\ufeff]")
# Not Co, a formula with digits, or a genotype such as AABB: there, letter case has a meaning.
_WORD = re.compile(r"(?i)(?<![^\W_])(?!(.)\1)[^\W\d_]{3,}(?![^\W_])|^(no|on|ok)$")
_MOST_RARE_LEVELS = 100


def category_key(cell: str, keep_case: bool = False) -> str:
    """What all the spellings of one category share. It is empty if the cell holds no value.

    >>> [category_key(cell) for cell in ("Fly  ash.", "Co", "TiN", "c1ccccc1", "n/a")]
    ['fly ash', 'Co', 'TiN', 'c1ccccc1', '']
    """
    key = " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", cell)).split())
    key = re.sub(r"^(-?\d+)[.,]0$", r"\1", key.rstrip(". ") or key)
    if _UNKNOWN.fullmatch(key.casefold()):
        return ""
    return key if keep_case else _WORD.sub(_without_case, key)


def spelling_notes(name: str, cells: Sequence[str], keys: Sequence[str]) -> list[str]:
    """Names the different cells that share a key, and the keys that differ only in case."""
    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    for cell, key in zip(cells, keys, strict=True):
        if key:
            spellings[key][cell] = None
    alike = defaultdict(list)
    for key, (first, *_) in spellings.items():
        alike[folded(key)].append(first)
    notes = []
    for verdict, groups in (("as one", spellings.values()), ("as different", alike.values())):
        if found := [" and ".join(map(quoted, group)) for group in groups if len(group) > 1]:
            notes.append(f"read {verdict} in {name}: {listed(found, most=5)}")
    return notes


def likely_typos(feature: Feature) -> list[tuple[int, str, str]]:
    """Categories that occur once and nearly equal a common one: the row, and both spellings."""
    known = feature.values[~np.isnan(feature.values)].astype(np.int64)
    uses = np.bincount(known, minlength=len(feature.levels))
    levels = [folded(level) for level in feature.levels]
    common = {levels[code]: feature.levels[code] for code in np.flatnonzero(uses > 2)}
    return [
        (int(np.argmax(feature.values == code)), feature.levels[code], common[nearest])
        for code in np.flatnonzero(uses == 1)[:_MOST_RARE_LEVELS]
        for nearest in difflib.get_close_matches(levels[code], common, n=1, cutoff=0.85)
        if not re.search(r"\d", nearest)
    ]


def _without_case(match: re.Match[str]) -> str:
    word = match[0]
    return word.casefold() if word.isupper() or word[1:].islower() else word
