"""`python -m colorcode` is the `colorcode` command."""

import sys

from colorcode.cli import main

if __name__ == "__main__":
    sys.exit(main())
