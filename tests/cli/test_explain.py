import subprocess
import sys


def explain(text):
    command = [sys.executable, "-m", "meant", "explain", "--deep", "off", text]
    return subprocess.check_output(command, text=True)


def test_each_candidate_gets_a_row_of_evidence():
    rows = [line.split() for line in explain("It is larger then the old one.").splitlines()]
    assert ["share", "channel", "prior", "left", "right"] in rows
    _, share, channel, _, left, right = next(row for row in rows if row[:1] == ["than"])
    assert int(share.rstrip("%")) > 80
    assert 0 < float(channel) < 1
    assert min(float(left), float(right)) > 0


def test_a_single_word_gets_its_collocations():
    assert "heavy rain" in explain("rain")


def test_escapes_in_the_text_do_not_reach_the_terminal():
    assert "\x1b" not in explain("We recieve \x1b[2J it.")
