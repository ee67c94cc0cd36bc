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
    assert [kind for kind in Kind if not settings.kinds[kind]] == [Kind.DIALECT]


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


def test_a_project_can_turn_the_cache_off_but_not_on(tmp_path):
    assert not load(tmp_path, "cache = true", editor={"cache": False}).settings.cache
    assert not load(tmp_path, "cache = false").settings.cache


def test_a_file_that_names_a_deep_model_still_loads(tmp_path):
    project = load(tmp_path, 'deep-model = "/models/deep"\ndialect = "GB"')
    assert project.settings == Settings(dialect="GB")
    (problem,) = project.problems
    assert problem.endswith("The deep model now comes with Meant, so you can delete it.")


def test_paths_start_at_the_file_that_names_them(tmp_path, home):
    settings = load(tmp_path, "model = 'a\\b'\nword-lists = '~/words.dic'").settings
    assert (settings.model, settings.word_lists) == (tmp_path / "a/b", (home / "words.dic",))


def test_excluded_paths(tmp_path):
    project = load(tmp_path, "exclude = ['build/', '*.txt', '!keep.txt', '.\\docs\\old']")
    names = ["a/build/b.md", "c.txt", "keep.txt", "docs/old/d.md", "e.md", ".meant-ignored.txt"]
    assert [name for name in names if not project.excludes(tmp_path / name)] == ["keep.txt", "e.md"]
    assert project.excludes(tmp_path / "build", is_folder=True)
    assert not project.excludes(tmp_path.parent / "c.txt")


def test_as_in_git_nothing_is_taken_back_from_an_excluded_folder(tmp_path):
    project = load(tmp_path, "exclude = ['*', '!*/', '!*.md', 'vendor/', '!keep.md']")
    names = ["docs/a.md", "docs/b.py", "vendor/keep.md"]
    assert [name for name in names if not project.excludes(tmp_path / name)] == ["docs/a.md"]
    assert not project.excludes(tmp_path / "docs", is_folder=True)


def test_a_glob_that_would_backtrack_for_ever_just_works(tmp_path):
    project = load(tmp_path, f"exclude = '{'*?' * 30}é'")
    assert [project.excludes(tmp_path / ("a" * 90 + end)) for end in "é\udce9"] == [True, False]


def test_no_list_of_words_or_findings_is_checked(tmp_path, home):
    (tmp_path / "terms.txt").touch()
    project = load(tmp_path, "word-lists = ['docs/../terms.txt']")
    ours = [".meant-words.txt", "a/.meant-baseline.txt", ".meant-ignored.txt", "terms.txt"]
    users = [home / ".config/meant/words.txt", home / ".config/meant/ignored.txt"]
    assert all(project.excludes(tmp_path / name) for name in ours + users)
    assert not project.excludes(tmp_path / "words.txt")


OVERRIDES = """
dialect = "US"
kinds.capital = false

[[overrides]]
paths = ["uk/", "!uk/quoted/"]
dialect = "GB"
word-lists = ["british.txt"]

[[overrides]]
paths = "CHANGELOG.md"
kinds.missing-word = false
"""


@pytest.mark.parametrize(
    ("name", "dialect", "words", "kinds_off"),
    [
        ("a.md", "US", set(), {Kind.CAPITAL}),
        ("uk/a.md", "GB", {"quillet"}, {Kind.CAPITAL}),
        ("uk/quoted/a.md", "US", set(), {Kind.CAPITAL}),
        ("uk/CHANGELOG.md", "GB", {"quillet"}, {Kind.CAPITAL, Kind.MISSING_WORD}),
        ("/elsewhere/uk/a.md", "US", set(), {Kind.CAPITAL}),
    ],
)
def test_settings_for_some_paths(tmp_path, name, dialect, words, kinds_off):
    (tmp_path / "british.txt").write_text("quillet")
    whole = load(tmp_path, OVERRIDES)
    assert whole.problems == ()
    for start in (whole, whole.at(tmp_path / "uk/other.md")):
        project = start.at(tmp_path / name)
        assert (project.preferences.dialect, project.preferences.accepted) == (dialect, words)
        assert {kind for kind in Kind if not project.settings.kinds[kind]} == kinds_off


def test_a_later_source_overrules_an_override(tmp_path):
    project = load(tmp_path, OVERRIDES, flags={"dialect": "CA"})
    assert project.at(tmp_path / "uk/a.md").settings.dialect == "CA"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[[overrides]]\ndialect = 'GB'", "needs its paths"),
        ("overrides = ['docs/']", "needs its paths"),
        ("[[overrides]]\npaths = '!'\ndialect = 'GB'", "paths takes patterns as in .gitignore"),
        ("[[overrides]]\npaths = 3\ndialect = 'GB'", "paths takes text"),
        ("[overrides]\npaths = '*'\ndeep = 'off'", "deep cannot be set for some paths only"),
    ],
)
def test_a_wrong_override_is_named_and_changes_nothing(tmp_path, text, complaint):
    project = load(tmp_path, text)
    assert complaint in project.problems[0]
    assert project.at(tmp_path / "a.md").settings == Settings()


def test_the_schemas_defaults_are_the_defaults():
    values = {key: entry["default"] for key, entry in json_schema()["properties"].items()}
    assert len(values) == len(fields(Settings))
    project = Project.load(None, values)
    assert (project.settings, project.problems) == (Settings(), ())


def test_a_form_that_unticks_one_kind_leaves_the_rest():
    ticked = json_schema()["properties"]["kinds"]["default"]
    assert ticked == dict.fromkeys(Kind, True)
    kinds = Project.load(None, {"kinds": ticked | {"dialect": False}}).settings.kinds
    assert [kind for kind in Kind if not kinds[kind]] == [Kind.DIALECT]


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
