import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, `(?:x)*+` ends in the wrong place. `(?>(?:x)*)` means the same."""
    sources = [*ROOT.glob("lm/**/*.py"), *ROOT.glob("server/**/*.py")]
    assert sources
    assert not [path for path in sources if POSSESSIVE_GROUP.search(path.read_text("utf-8"))]
