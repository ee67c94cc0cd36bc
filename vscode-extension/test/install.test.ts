/** Real installs, by the real Python, of a wheel that is tiny and needs no network. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { type TestContext, test } from "node:test";
import { findInstall, install, type Site } from "../src/install";

const BUILD_WHEEL = `
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    wheel.writestr("meant.py", "")
    info = "meant-1.dist-info/"
    wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: meant\\nVersion: 1\\n" + sys.argv[2])
    wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
    wheel.writestr(info + "RECORD", "")
`;
Object.assign(process.env, { PIP_NO_INDEX: "1", UV_OFFLINE: "1", UV_NO_CACHE: "1" });

function newSite(context: TestContext): Site {
  const root = mkdtempSync(join(tmpdir(), "meant test "));
  context.after(() => rmSync(root, { recursive: true }));
  return { wheel: join(root, "meant-1-py3-none-any.whl"), folder: join(root, "python"), log() {} };
}

function buildWheel(site: Site, metadata = ""): void {
  execFileSync("python3", ["-c", BUILD_WHEEL, site.wheel, metadata]);
}

const environmentOf = (python: string) => dirname(dirname(python));
const quietly = () => {};

test("an interrupted install is done again, and an update replaces everything", async (context) => {
  const site = newSite(context);
  buildWheel(site);
  const first = await install(site, quietly);
  assert.equal(await findInstall(site), first);

  rmSync(join(environmentOf(first), "installed"));
  utimesSync(environmentOf(first), 0, 0);
  assert.equal(await findInstall(site), undefined);
  const second = await install(site, quietly);
  assert.deepEqual(readdirSync(site.folder), [basename(environmentOf(second))]);

  buildWheel(site, "Summary: newer\n");
  assert.equal(await findInstall(site), undefined);
  const third = await install(site, quietly);
  assert.deepEqual(readdirSync(site.folder), [basename(environmentOf(third))]);
});

test("with no network it says so and leaves nothing behind", async (context) => {
  const site = newSite(context);
  buildWheel(site, "Requires-Dist: pygls\n");
  await assert.rejects(install(site, quietly), /needs a network/);
  assert.deepEqual(readdirSync(site.folder), []);
});

/** Leaves only these shell scripts on the PATH. Each notes its arguments in the file returned. */
function onlyPrograms(context: TestContext, site: Site, scripts: Record<string, string>): string {
  const bin = join(dirname(site.wheel), "bin");
  const calls = join(bin, "calls");
  mkdirSync(bin);
  for (const [name, script] of Object.entries(scripts)) {
    const text = `#!/bin/sh\necho ${name} "$@" >> "${calls}"\n${script}\n`;
    writeFileSync(join(bin, name), text, { mode: 0o755 });
  }
  const { PATH, HOME } = process.env;
  context.after(() => Object.assign(process.env, { PATH, HOME }));
  Object.assign(process.env, { PATH: bin, HOME: bin });
  return calls;
}

test("a stub or an old version is no Python, and it says what to install", async (context) => {
  const site = newSite(context);
  buildWheel(site);
  onlyPrograms(context, site, { python: "exit 0", python3: "echo False.3.9" });
  await assert.rejects(install(site, quietly), /needs Python 3\.11 or newer/);
});

test("it prefers a Python that has every wheel to the newest", async (context) => {
  const site = newSite(context);
  buildWheel(site);
  const scripts = { python3: "echo True.3.15", "python3.12": "echo True.3.12" };
  const calls = onlyPrograms(context, site, scripts);
  await assert.rejects(install(site, quietly));
  assert.match(readFileSync(calls, "utf8"), /^python3\.12 -I -m venv/m);
});

test("it asks uv for such a Python too", async (context) => {
  const site = newSite(context);
  buildWheel(site);
  const calls = onlyPrograms(context, site, { uv: "exit 0" });
  await install(site, quietly);
  assert.match(readFileSync(calls, "utf8"), /^uv venv .*--python >=3\.11,<3\.14 /m);
});
