"""`python -m webapp` runs the `cribsnap` command."""

import sys

from webapp.cli import main

sys.exit(main())
