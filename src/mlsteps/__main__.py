import sys

from mlsteps.tools.cli import main

sys.exit(main())
