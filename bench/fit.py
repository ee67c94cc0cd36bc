"""Refit the error score: python bench/fit.py DATA WORK

DATA holds the evaluation's `tune` folder. WORK is the folder of `python -m meant_lm.train`, whose
held-out documents get the synthetic errors. The deep model must have been downloaded.
"""

import argparse
from pathlib import Path

from fitting.recipe import Recipe, save
from fitting.suspicion import fit_suspicion
from meant.check.scorer import WEIGHTS
from meant_lm.deep import store
from meant_lm.model import Model

TREES, DEEP_TREES = 250, 250
ALARMS_PER_1000, DEEP_ALARMS_PER_1000 = 1.0, 0.8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    model, deep = Model.load(), store.load(store.default_folder())
    recipe = Recipe(model, args.data / "tune", args.work)

    material = recipe.built_in()
    built_in = material.fit(TREES)
    save(material.scorer(built_in, ALARMS_PER_1000), WEIGHTS / "built-in.table")

    fit_suspicion(model, deep, recipe.planter, args.work, WEIGHTS / "suspicion.table")
    material = recipe.deep(deep)
    forest = material.fit(DEEP_TREES, built_in)
    save(material.scorer(forest, DEEP_ALARMS_PER_1000), WEIGHTS / "deep.table")


if __name__ == "__main__":
    main()
