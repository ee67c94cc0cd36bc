import numpy as np
import pytest

from meant_lm.table import ModelError, read_table, write_table


@pytest.fixture
def path(tmp_path):
    write_table(tmp_path / "a.table", {"grid": np.arange(600).reshape(2, -1)}, name="café")
    return tmp_path / "a.table"


def test_round_trip(path):
    table = read_table(path, verify=True)
    assert table.about == {"name": "café"}
    assert table.arrays["grid"][1, -1] == 599


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-100], "truncated"),
        (lambda data: data[:30], "damaged"),
        (lambda data: data[:-200] + b"\xff" + data[-199:], "damaged"),
        (lambda data: data.replace(b"[2, 300]", b"[3, 200]"), "damaged"),
        (lambda data: data.replace(b"table 1", b"table 2"), "newer"),
        (lambda data: b"", "not a Meant model"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(path, spoil, message):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(ModelError, match=message):
        read_table(path, verify=True)
