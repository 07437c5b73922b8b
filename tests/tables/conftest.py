import csv
import io

import pytest

from alr.tables.options import TableOptions
from alr.tables.problem import read_problem


@pytest.fixture
def read(tmp_path):
    """Reads text, bytes or rows of cells as a user's file."""

    def read(content, target=None, exclude=(), name="table.csv", delimiter=",", **options):
        if isinstance(content, list):
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter).writerows(content)
            content = text.getvalue()
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_problem(path, target, TableOptions(**options), exclude)

    return read
