#!/usr/bin/env python3
"""Run Meant from this checkout. The first run installs what it needs into .venv.

python3 run.py check examples/draft.md    any `meant` command
python3 run.py test                       the tests, with any of pytest's options
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(extras):
    """Does nothing if this very install has been completed before."""
    requirement = f"{ROOT}{extras}"
    recipe = (requirement + sys.version).encode() + (ROOT / "pyproject.toml").read_bytes()
    receipt = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if receipt.exists():
        return
    print(f"Installing Meant{extras} into {ENVIRONMENT} ...", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "--editable", requirement], stdout=sys.stderr, check=True)
    except subprocess.CalledProcessError:
        sys.exit("The install failed. It needs Python's venv module and a network connection.")
    receipt.touch()


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python has to be told
        sys.exit("Meant needs Python 3.11 or newer.")
    if not arguments:
        sys.exit(__doc__)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if arguments[0] == "test":
        install("[build,dev]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "meant", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
