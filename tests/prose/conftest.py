import pytest

pytest.register_assert_rewrite("prose.reading")
