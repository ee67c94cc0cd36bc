"""Times every feature through every interface: python -m bench.speed DATA

DATA holds `score.py` and `test`, with `peers` beside it. Run it on an otherwise idle machine.
"""

import argparse
import compileall
from importlib import import_module
from pathlib import Path

PARTS = ("peers", "commands", "editor")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    args = parser.parse_args()
    # As an installer does. Where Python may not write bytecode, every start would compile anew.
    for package in ("lm", "server"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    for part in args.only:
        import_module(f"bench.speed.{part}").main(args.data.resolve())
        print(flush=True)


if __name__ == "__main__":
    main()
