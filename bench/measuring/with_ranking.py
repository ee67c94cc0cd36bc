"""`meant`, with other weights and a lower threshold: with_ranking.py FOLDER LOWERING ARGUMENT..."""

import sys
from dataclasses import replace
from pathlib import Path

from meant.check.ranking import ranking
from meant.cli import main

folder, lowering, *arguments = sys.argv[1:]
ranking.WEIGHTS, load = Path(folder), ranking.Ranking.load


def lowered(name: str) -> ranking.Ranking:
    loaded = load(name)
    return replace(loaded, warning=loaded.warning - float(lowering))


ranking.Ranking.load = lowered
if __name__ == "__main__":
    sys.argv[1:] = arguments
    sys.exit(main())
