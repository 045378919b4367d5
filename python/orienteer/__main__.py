"""The `orienteer` command. The program lies inside the package, so it is found wherever pip puts that."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).with_name("bin") / "orienteer", ["orienteer", *sys.argv[1:]])


if __name__ == "__main__":
    main()
