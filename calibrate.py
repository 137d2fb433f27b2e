"""Measure a model on ladr-axler. This is `ladr-axler calibrate`: see `--help`."""

import sys

from ladr_axler.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["calibrate", *sys.argv[1:]]))
