from dataclasses import fields
from pathlib import Path

import pytest

from meant.check.finding import Kind, Severity
from meant.project import Project, find_root
from meant.project.settings import Settings, json_schema


def load(root, text, name="meant.toml", **options):
    (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Project.load(root, **options)


def test_each_layer_overrules_the_one_before(tmp_path, home):
    (home / ".config/meant").mkdir(parents=True)
    (home / ".config/meant/meant.toml").write_text('sensitivity = "low"\ndialect = "CA"')
    (tmp_path / "pyproject.toml").write_text('[tool.meant]\ndialect = "GB"\ndeep = "off"')
    editor = {"dialect": "US", "sensitivity": "high", "completion": False}
    project = Project.load(tmp_path, editor, flags={"deep": "on"})
    assert project.settings == Settings(
        dialect="GB", sensitivity="low", completion=False, deep="on"
    )
    assert project.problems == ()


def test_lists_and_tables_add_up(tmp_path):
    editor = {"exclude": ["a"], "kinds": {"dialect": False, "spelling": False}}
    settings = load(tmp_path, 'exclude = ["b"]\nkinds.spelling = true', editor=editor).settings
    assert settings.exclude == ("a", "b")
    assert settings.kinds == {Kind.DIALECT: False, Kind.SPELLING: True}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('dialekt = "US"', '"dialekt" is not a setting. Did you mean "dialect"?'),
        ('dialect = "French"', 'dialect takes one of any, US, GB, CA, AU, not "French".'),
        ("completion = 3", "completion takes true or false, not 3."),
        ("max-file-mb = 0", "max-file-mb takes a whole number above 0, not 0."),
        ("max-file-mb = true", "max-file-mb takes a whole number above 0, not true."),
        ("exclude = [2026-01-01]", 'exclude takes text, not "2026-01-01".'),
        ('exclude = ["!"]', 'exclude takes patterns as in .gitignore, not "!".'),
        ('model = "//host/m"', 'model takes a path on this computer, not "//host/m".'),
        ('kinds = ["spelling"]', 'kinds takes a table, not ["spelling"].'),
    ],
)
def test_a_wrong_line_is_named_and_the_rest_applies(tmp_path, line, complaint):
    project = load(tmp_path, f'{line}\nsensitivity = "high"')
    assert project.problems == (f"{tmp_path / 'meant.toml'}: {complaint}",)
    assert project.settings == Settings(sensitivity="high")


def test_a_wrong_entry_spares_the_rest_of_its_table(tmp_path):
    project = load(tmp_path, '[severities]\nspeling = "hint"\nwrong-word = "hint"')
    assert project.settings.severities == {Kind.WRONG_WORD: Severity.HINT}
    assert 'not "speling"' in project.problems[0]


def test_broken_toml_is_reported_with_its_line(tmp_path):
    (problem,) = load(tmp_path, "\ndialect = GB").problems
    assert "meant.toml" in problem
    assert "line 2" in problem


@pytest.mark.parametrize(
    "saved",
    [
        b'\xef\xbb\xbfdialect = "GB"\r\nunknown-words = "off"\r\n',
        'dialect = "GB"\r\nunknown-words = "off"'.encode("utf-16"),
        '# café\rdialect = "GB"\runknown-words = "off"'.encode("cp1252"),
        'Dialect =\u00a0" gb "\nmax-file-mb = "10"\nunknownWords = false',
        '[tool.meant]\ndialect = "GB"\nunknown_words = "OFF"',
    ],
)
def test_settings_as_people_save_them(tmp_path, saved):
    project = load(tmp_path, saved)
    assert (project.settings, project.problems) == (Settings("GB", unknown_words="off"), ())


def test_a_project_cannot_start_a_download_or_make_us_write_elsewhere(tmp_path):
    text = 'deep = "on"\ndeep-model = "/elsewhere"\ncache = true'
    project = load(tmp_path, text, editor={"cache": False})
    assert project.settings == Settings(cache=False)
    assert [problem.split(": ")[1].split()[0] for problem in project.problems] == [
        "deep",
        "deep-model",
    ]
    assert load(tmp_path, 'deep = "off"\ncache = false').settings == Settings(
        deep="off", cache=False
    )


def test_paths_start_at_the_file_that_names_them(tmp_path, home):
    settings = load(tmp_path, "model = 'a\\b'\nword-lists = '~/words.dic'").settings
    assert (settings.model, settings.word_lists) == (tmp_path / "a/b", (home / "words.dic",))


def test_excluded_paths(tmp_path):
    project = load(tmp_path, "exclude = ['build/', '*.txt', '!keep.txt', '.\\docs\\old']")
    names = ["a/build/b.md", "c.txt", "keep.txt", "docs/old/d.md", "e.md", ".meant-ignored.txt"]
    assert [name for name in names if not project.excludes(tmp_path / name)] == ["keep.txt", "e.md"]
    assert project.excludes(tmp_path / "build", is_folder=True)
    assert not project.excludes(tmp_path.parent / "c.txt")


def test_the_schemas_defaults_are_the_defaults():
    values = {key: entry["default"] for key, entry in json_schema()["properties"].items()}
    assert len(values) == len(fields(Settings))
    assert Settings().updated(values, Path(), pytest.fail) == Settings()


def test_the_manual_lists_every_setting_and_kind():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    names = [*(setting.name.replace("_", "-") for setting in fields(Settings)), *Kind]
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_root_is_the_nearest_folder_with_our_files_within_the_repository(tmp_path):
    repository, deep = tmp_path / "repository", tmp_path / "repository/docs/guide"
    deep.mkdir(parents=True)
    (repository / ".git").mkdir()
    (tmp_path / "meant.toml").touch()
    (deep / "pyproject.toml").write_text("[tool.other]")
    assert find_root(deep) == find_root(deep, workspace=tmp_path) == repository
    assert find_root(deep, workspace=deep.parent) == deep.parent
    (repository / ".meant-words.txt").touch()
    assert find_root(deep, workspace=deep.parent) == repository
    (deep / "pyproject.toml").write_text("[tool.meant]")
    assert find_root(deep) == deep


def test_outside_a_repository_the_search_ends_at_the_workspace(tmp_path):
    (tmp_path / "meant.toml").touch()
    assert find_root(tmp_path / "a/b") == tmp_path
    assert find_root(tmp_path / "a/b", workspace=tmp_path / "a") == tmp_path / "a"
