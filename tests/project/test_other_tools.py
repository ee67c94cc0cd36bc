import json

import pytest

from meant.project import Project
from meant.prose import format_for
from project.folders import save, words


def load(root, files):
    save(root, {name: json.dumps(it) if isinstance(it, dict) else it for name, it in files.items()})
    project = Project.load(root)
    assert project.problems == ()
    return project


@pytest.mark.parametrize(
    "files",
    [
        {"cspell.json": '{// ours\n"words": ["quillet",], "flagWords": ["utilise->use"]}'},
        {"cspell.config.yaml": "ignoreWords:\n  - quillet\nflagWords: [utilise]"},
        {"package.json": '{"cspell": {"words": ["quillet", "!utilise", 7]}}'},
        {".vscode/settings.json": '{"cSpell.words": ["quillet"], "cSpell.flagWords": ["utilise"]}'},
        {
            ".vscode/cspell.json": """{"dictionaries": ["a"], "dictionaryDefinitions": [
                {"name": "a", "path": "../a.txt"}, {"name": "b", "path": "../b.txt"}]}""",
            "a.txt": "*quillet+\n!utilise",
            "b.txt": "unused",
        },
        {"codebook.toml": 'words = ["quillet"]\nflag_words = ["utilise"]'},
        {"_typos.toml": '[default.extend-words]\nquillet = "quillet"\nutilise = "use"'},
        {"pyproject.toml": '[tool.typos.default.extend-words]\nquillet = "quillet"\nutilise = ""'},
        {".config/.cspell.config.yml": "words: [quillet]\nflagWords: [utilise]"},
        {
            "cspell.json": '{"import": ["./a/one.json", "@acme/words", "./run.js", "https://a/b.json"]}',
            "a/one.json": '{"import": ["../cspell.json", "two.yaml"]}',
            "a/two.yaml": "words: [quillet]",
            "node_modules/@acme/words/cspell-ext.json": '{"flagWords": ["utilise"]}',
        },
        {
            "cspell.json": """{"import": "./a/b.json", "dictionaries": ["a", "!c"],
                "dictionaryDefinitions": [{"name": "b", "flagWords": ["utilise"]}]}""",
            "a/b.json": """{"dictionaries": ["b", "c"], "dictionaryDefinitions": [
                {"name": "a", "path": "words"}, {"name": "c", "words": ["blocked"]}]}""",
            "a/words": "quillet",
        },
        {
            "Cargo.toml": "[package.metadata.typos.default.extend-words]\n"
            'quillet = "quillet"\nUtilise = "use"'
        },
        {
            "Cargo.toml": "[workspace.metadata.typos.default]\n"
            'extend-identifiers = {quillet = "quillet", utilise = ""}'
        },
        {
            ".codespellrc": "[codespell]\ncount\n"
            "ignore-words-list = ,\n  quillet\ndictionary = -,a.txt",
            "a.txt": "utilise->use, employ,",
        },
        {"setup.cfg": "[codespell]\nignore-words = a.txt", "a.txt": "quillet\n!utilise"},
        {"pyproject.toml": "[tool.codespell]\nignore-words-list = ['quillet', '!utilise']"},
        {".harper-dictionary.txt": "quillet", ".meant-words.txt": "!utilise\n!in order"},
        {
            "meant.toml": 'word-lists = ["en.utf-8.add"]',
            "en.utf-8.add": "/encoding=utf-8\nquillet/=\nutilise\nutilise/!\n#ndone",
        },
        {"meant.toml": 'word-lists = ["a.dic"]', "a.dic": "2\nquillet/SM\n*utilise"},
        {
            "meant.toml": 'word-lists = ["a.pws"]',
            "a.pws": "personal_ws-1.1 en 2\nquillet\n*utilise",
        },
    ],
    ids=lambda files: " ".join(files),
)
def test_other_tools_lists(tmp_path, files):
    save(tmp_path, files)
    project = Project.load(tmp_path)
    assert (words(project), project.problems) == ({"quillet", "!utilise"}, ())


@pytest.mark.parametrize(
    "name",
    [
        ".vim/spell/en.utf-8.add",
        ".config/nvim/spell/en.utf-8.add",
        ".local/share/nvim/site/spell/en.utf-8.add",
        ".config/harper-ls/dictionary.txt",
        ".config/meant/words.txt",
    ],
)
def test_the_users_lists_at_their_usual_places(home, name):
    save(home, {name: "quillet\n"})
    assert words(Project.load(None)) == {"quillet"}


def test_configuration_is_never_run(tmp_path):
    proof = tmp_path / "ran"
    save(tmp_path, {"cspell.yaml": f"words: !!python/object/apply:os.mkdir ['{proof}']"})
    Project.load(tmp_path)
    assert not proof.exists()


def test_a_ban_keeps_its_case_and_its_first_replacement(tmp_path):
    bans = ["Github->GitHub", "whitelist: allowlist, passlist", "alot:a lot", "!pardoned"]
    project = load(tmp_path, {"cspell.json": {"words": ["GitHub", "Alot"], "flagWords": bans}})
    assert words(project) == {"GitHub", "pardoned", "!Github", "!whitelist", "!alot"}
    assert project.preferences.replacements == {
        *(("Github", "GitHub"), ("whitelist", "allowlist"), ("alot", "a lot"))
    }


def test_cspells_overrides_hold_for_their_files(tmp_path):
    config = {
        "flagWords": ["master"],
        "dictionaryDefinitions": [{"name": "a", "words": ["vorpix"]}],
        "overrides": [
            {"filename": "docs/*.{md,rst}", "words": ["quillet"], "dictionaries": ["a"]},
            {"filename": ["CHANGELOG.md"], "ignoreWords": ["master"]},
        ],
    }
    project = load(tmp_path, {".vscode/cspell.json": config})
    assert words(project.at(tmp_path / "docs/a.rst")) == {"quillet", "vorpix", "!master"}
    assert words(project.at(tmp_path / "a/docs/a.rst")) == {"!master"}
    assert words(project.at(tmp_path / "a/CHANGELOG.md")) == {"master"}


def test_typos_words_for_a_type_of_file(tmp_path):
    text = "[type.rust]\nextend-glob = ['*.ron']\nextend-words.quillet = 'quillet'"
    project = load(tmp_path, {"typos.toml": text})
    assert [name for name in ("a.rs", "b/a.ron", "a.md") if words(project.at(tmp_path / name))] == [
        "a.rs",
        "b/a.ron",
    ]


NAMES = ["a.md", "a.txt", "docs/a.md", "docs/old/b.md", "src/docs/c.md"]


@pytest.mark.parametrize(
    ("files", "excluded"),
    [
        ({"cspell.json": {"ignorePaths": ["old", "/*.{txt,rst}"]}}, "a.txt docs/old/b.md"),
        ({"cspell.json": {"ignorePaths": ["docs/**"]}}, "docs/a.md docs/old/b.md"),
        ({"cspell.json": {"ignorePaths": ["!b.md", "docs"]}}, "docs/a.md src/docs/c.md"),
        ({"cspell.json": {"ignorePaths": ["**", "!docs/**"]}}, "a.md a.txt src/docs/c.md"),
        ({".config/cspell.json": {"ignorePaths": [{"glob": "docs/a.md"}]}}, "docs/a.md"),
        ({"cspell.json": {"globRoot": "src", "ignorePaths": ["docs/*"]}}, "src/docs/c.md"),
        (
            {"cspell.json": {"import": "./docs/a.json"}, "docs/a.json": {"ignorePaths": ["a.md"]}},
            "docs/a.md",
        ),
        ({"cspell.yaml": "overrides: [{filename: '*.txt', enabled: false}]"}, "a.txt"),
        (
            {"typos.toml": "files.extend-exclude = ['*.{txt,po}', '/docs/old']"},
            "a.txt docs/old/b.md",
        ),
        ({"typos.toml": "[type.txt]\ncheck-file = false"}, "a.txt"),
        (
            {".codespellrc": "[codespell]\nskip = ./docs/*.md, *.txt"},
            "a.txt docs/a.md docs/old/b.md",
        ),
        ({".codespellrc": "[codespell]\nskip = */old/*,src"}, "docs/old/b.md src/docs/c.md"),
        (
            {"cspell.json": {"ignorePaths": ["docs"]}, "meant.toml": "exclude = '!/docs'"},
            "src/docs/c.md",
        ),
    ],
)
def test_what_another_checker_skips_is_excluded(tmp_path, files, excluded):
    project = load(tmp_path, files)
    assert [name for name in NAMES if project.excludes(tmp_path / name)] == excluded.split()


@pytest.mark.parametrize(
    "files",
    [
        {"cspell.json": {"ignoreRegExpList": ["/<<\\w+>>/g", "/(?<=a)b/", "Urls"]}},
        {
            "cspell.json": {
                "ignoreRegExpList": ["a"],
                "patterns": [{"name": "A", "pattern": "<<QU.*>>"}],
            }
        },
        {"typos.toml": "default.extend-ignore-re = ['<<[a-z]+>>']"},
        {"setup.cfg": "[codespell]\nignore-regex = <<.*>>"},
    ],
)
def test_what_another_checker_ignores_is_no_prose(tmp_path, files):
    prose = load(tmp_path, files).read("Both urls <<quillet>> work.", format_for("text", None))
    assert [passage.text for passage in prose.passages] == ["Both urls \ufffc work."]


def test_a_broken_file_that_is_not_about_spelling_is_no_problem(tmp_path):
    project = load(tmp_path, {"package.json": "{", "setup.cfg": "a", "Cargo.toml": "["})
    assert words(project) == set()


@pytest.mark.parametrize(
    "value", [None, 3, "a", [3, None, []], {"a": [{}]}, [{"name": [], "path": 3}]]
)
def test_values_of_the_wrong_type_are_passed_over(tmp_path, value):
    keys = (
        "dictionaries dictionaryDefinitions customDictionaries overrides patterns globRoot import"
    )
    config = dict.fromkeys(keys.split(), value) | {"words": ["quillet"]}
    assert words(load(tmp_path, {"cspell.json": config})) == {"quillet"}


def test_a_missing_import_is_named(tmp_path):
    save(tmp_path, {"cspell.json": '{"import": "./gone.json"}'})
    assert Project.load(tmp_path).problems == (f"{tmp_path / 'gone.json'}: no such file.",)
