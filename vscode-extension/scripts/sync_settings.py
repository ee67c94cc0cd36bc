"""Rewrites the settings in package.json, and the list of languages, from the server's own."""

import json
from pathlib import Path

from meant.project.settings import json_schema
from meant.prose import FORMATS

MANIFEST = Path(__file__).resolve().parents[1] / "package.json"
LANGUAGES = MANIFEST.with_name("src") / "languages.json"
# A workspace may come from anyone, so only the user can set these.
MACHINE_SCOPE = {"deep", "cache"}
EXTENSIONS_OWN = {
    "meant.enabled": {
        "type": "boolean",
        "default": True,
        "scope": "window",
        "markdownDescription": "Check documents and suggest words.",
    },
    "meant.path": {
        "type": "string",
        "default": "",
        "scope": "machine",
        "markdownDescription": "A `meant` program to run, in place of the extension's own copy.",
    },
}


def settings() -> dict[str, object]:
    properties: dict[str, object] = dict(EXTENSIONS_OWN)
    for name, schema in json_schema()["properties"].items():
        schema["scope"] = "machine" if name in MACHINE_SCOPE else "resource"
        schema["markdownDescription"] = schema.pop("description")
        properties[f"meant.{name}"] = schema
    return properties


def languages() -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {"prose": [], "code": []}
    for format in FORMATS:
        sort = "code" if format.is_source_code else "prose"
        ids[sort] += [format.name, *format.language_ids.split()]
    return ids


if __name__ == "__main__":
    manifest = json.loads(MANIFEST.read_text("utf-8"))
    manifest["contributes"]["configuration"]["properties"] = settings()
    MANIFEST.write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
    LANGUAGES.write_text(json.dumps(languages(), indent=2) + "\n", "utf-8")
