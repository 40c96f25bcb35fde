import sys

from wordpilot.cli.main import main

sys.exit(main())
