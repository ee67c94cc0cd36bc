/** Installs the wheel that the extension carries into a private Python environment. */

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";

export interface Site {
  wheel: string;
  /** Ours alone. Programs run here, so that nothing in a workspace can stand in for them. */
  folder: string;
  log(text: string): void;
}

/** Its message tells the user what to do. */
export class InstallError extends Error {}

type Command = [program: string, ...args: string[]];

interface Installer {
  create(environment: string): Command;
  cannotCreate: string;
  install(python: string): Command;
}

const WINDOWS = process.platform === "win32";
/** Written last, so an environment without it was never finished. */
const RECEIPT = "installed";
const ABANDONED_AFTER_MS = 60 * 60 * 1000;
const PIP_OPTIONS = ["--no-input", "--no-user", "--prefer-binary", "--progress-bar=off"];
/** Every package has wheels for these Pythons. For a newer one, some may not. */
const PYTHONS = ["3.13", "3.12", "3.11"];
const PYTHONS_FOR_UV = ">=3.11,<3.14";
/** A zip file ends with the checksums of all that it holds. */
const WHEEL_TAIL_BYTES = 1_000_000;
const NO_PYTHON =
  "Meant needs Python 3.11 or newer. Install it from python.org, or install uv, " +
  "and then restart VS Code.";
const NO_VENV =
  "Python could not make a virtual environment. Install its venv module " +
  "(python3-venv on Debian and Ubuntu), or install uv, and then retry.";
const NO_PACKAGES =
  "Meant could not install the Python packages that it needs. The first start needs a network: " +
  "check your connection, proxy and free disk space, and then retry.";

/** The Python of a finished, working install of this very wheel. */
export async function findInstall(site: Site): Promise<string | undefined> {
  await mkdir(site.folder, { recursive: true });
  const prefix = await prefixOf(site.wheel);
  for (const name of await readdir(site.folder)) {
    const environment = join(site.folder, name);
    if (name.startsWith(prefix) && existsSync(join(environment, RECEIPT))) {
      // An upgrade of the system's Python can break it.
      if (await succeeds(site, [pythonIn(environment), "-I", "-c", "import meant"])) {
        return pythonIn(environment);
      }
      await remove(environment);
    }
  }
  return undefined;
}

/** Installs into a new folder, since another window may be installing too. Returns its Python. */
export async function install(site: Site, report: (step: string) => void): Promise<string> {
  report("looking for Python");
  await mkdir(site.folder, { recursive: true });
  const installer = await findInstaller(site);
  const prefix = await prefixOf(site.wheel);
  const environment = await mkdtemp(join(site.folder, prefix));
  const python = pythonIn(environment);
  try {
    report("making its environment");
    if (!(await succeeds(site, installer.create(environment)))) {
      throw new InstallError(installer.cannotCreate);
    }
    report("installing packages");
    if (!(await succeeds(site, [...installer.install(python), site.wheel]))) {
      throw new InstallError(NO_PACKAGES);
    }
    await writeFile(join(environment, RECEIPT), basename(site.wheel));
  } catch (error) {
    await remove(environment);
    throw error;
  }
  await removeLeftovers(site.folder, prefix);
  return python;
}

async function findInstaller(site: Site): Promise<Installer> {
  for (const uv of ["uv", join(homedir(), ".local", "bin", "uv")]) {
    if (await succeeds(site, [uv, "--version"])) {
      return {
        create: (folder) => [uv, "venv", "--no-project", "--python", PYTHONS_FOR_UV, folder],
        cannotCreate: `uv could neither find nor download Python. ${NO_PYTHON}`,
        install: (python) => [uv, "pip", "install", "--compile-bytecode", "--python", python],
      };
    }
  }
  const base = await findPython(site);
  return {
    create: (folder) => [...base, "-I", "-m", "venv", folder],
    cannotCreate: NO_VENV,
    install: (python) => [python, "-I", "-m", "pip", "install", ...PIP_OPTIONS],
  };
}

async function findPython(site: Site): Promise<Command> {
  const named = (version: string): Command =>
    WINDOWS ? ["py", `-${version}`] : [`python${version}`];
  const candidates: Command[] = [named("3"), ["python"], ...PYTHONS.map(named), named("3.14")];
  const question = "import sys; print(sys.version_info >= (3, 11), *sys.version_info[:2], sep='.')";
  let newer: Command | undefined;
  for (const python of candidates) {
    // By its answer, not its status: Windows has a `python` that only opens the Store.
    const answer = await outputOf(site, [...python, "-I", "-c", question]);
    const version = answer?.match(/^True\.(\S+)/)?.[1];
    if (version && PYTHONS.includes(version)) {
      return python;
    }
    newer ??= version ? python : undefined;
  }
  if (!newer) {
    throw new InstallError(NO_PYTHON);
  }
  return newer;
}

/** Earlier versions go, and so do installs that were cut short. */
async function removeLeftovers(folder: string, prefix: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const environment = join(folder, name);
    const isAbandoned =
      !existsSync(join(environment, RECEIPT)) &&
      (await stat(environment).then(
        ({ mtimeMs }) => Date.now() - mtimeMs > ABANDONED_AFTER_MS,
        () => false,
      ));
    if (isAbandoned || !name.startsWith(prefix)) {
      await remove(environment);
    }
  }
}

/** Windows keeps the files of a running program. The next install will try again. */
async function remove(environment: string): Promise<void> {
  await rm(environment, { recursive: true, force: true }).catch(() => undefined);
}

async function prefixOf(wheel: string): Promise<string> {
  const hash = createHash("sha256");
  const start = Math.max((await stat(wheel)).size - WHEEL_TAIL_BYTES, 0);
  await pipeline(createReadStream(wheel, { start }), hash);
  return `${hash.digest("hex").slice(0, 12)}-`;
}

function pythonIn(environment: string): string {
  return WINDOWS ? join(environment, "Scripts", "python.exe") : join(environment, "bin", "python");
}

async function succeeds(site: Site, command: Command): Promise<boolean> {
  return (await outputOf(site, command)) !== undefined;
}

/** Undefined if the program fails. */
function outputOf(site: Site, [program, ...args]: Command): Promise<string | undefined> {
  site.log(`> ${program} ${args.join(" ")}\n`);
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd: site.folder,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    const output: string[] = [];
    child.stdout.setEncoding("utf8").on("data", site.log);
    child.stdout.on("data", (text) => output.push(text));
    child.stderr.setEncoding("utf8").on("data", site.log);
    child.on("error", (error) => site.log(`${error.message}\n`));
    child.on("close", (status) => resolve(status === 0 ? output.join("") : undefined));
  });
}
