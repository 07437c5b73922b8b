"""`python -m alr` is the `alr` command."""

import sys

from alr.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
