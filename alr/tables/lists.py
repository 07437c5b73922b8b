"""Lists that a user types with commas between the items, such as a column's levels."""

import csv
import re

from alr.errors import InputError
from alr.tables.wording import quoted


def split_list(text: str) -> list[str]:
    """Split at commas, but not inside quotes or after a backslash.

    >>> split_list(r'water, "1,4-dioxane",N\\,N-DMF')
    ['water', '1,4-dioxane', 'N,N-DMF']
    >>> split_list("'S, M',L"), split_list("5',6'")
    (['S, M', 'L'], ["5'", "6'"])
    """
    line = re.sub(r"\\(?!,)", r"\\\\", " ".join(text.splitlines()))
    # Only single quotes pass through every shell. Without a comma inside, they are text.
    quote = "'" if re.search(r"(^|,)\s*'[^',]*,[^']*'(,|$)", line) else '"'
    try:
        (items,) = csv.reader(
            [line], quotechar=quote, skipinitialspace=True, escapechar="\\", strict=True
        )
    except csv.Error as error:
        raise InputError(f"The list {quoted(text)} cannot be read: {error}.") from None
    return [item.strip() for item in items]
