"""The direction of imports, as pyproject.toml states it."""

from importlinter.cli import lint_imports


def test_imports_go_one_way(pytestconfig):
    assert lint_imports(str(pytestconfig.rootpath / "pyproject.toml"), no_cache=True) == 0
