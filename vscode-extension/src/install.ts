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
const PIP_OPTIONS = ["--no-input", "--no-user", "--progress-bar=off"];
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
    // Deep reading's packages have no wheels for some systems, and Meant works without them.
    const installed =
      (await succeeds(site, [...installer.install(python), ...withDeep(site.wheel)])) ||
      (await succeeds(site, [...installer.install(python), site.wheel]));
    if (!installed) {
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

function withDeep(wheel: string): string[] {
  return ["--only-binary", ":all:", `${wheel}[deep]`];
}

async function findInstaller(site: Site): Promise<Installer> {
  for (const uv of ["uv", join(homedir(), ".local", "bin", "uv")]) {
    if (await succeeds(site, [uv, "--version"])) {
      return {
        create: (environment) => [uv, "venv", "--no-project", "--python", ">=3.11", environment],
        cannotCreate: `uv could neither find nor download Python. ${NO_PYTHON}`,
        install: (python) => [uv, "pip", "install", "--compile-bytecode", "--python", python],
      };
    }
  }
  const versioned = ["python3.14", "python3.13", "python3.12", "python3.11"];
  const isRecent = "import sys; sys.exit(sys.version_info < (3, 11))";
  for (const base of [...(WINDOWS ? ["py"] : []), "python3", "python", ...versioned]) {
    if (await succeeds(site, [base, "-I", "-c", isRecent])) {
      return {
        create: (environment) => [base, "-I", "-m", "venv", environment],
        cannotCreate: NO_VENV,
        install: (python) => [python, "-I", "-m", "pip", "install", ...PIP_OPTIONS],
      };
    }
  }
  throw new InstallError(NO_PYTHON);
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
  await pipeline(createReadStream(wheel), hash);
  return `${hash.digest("hex").slice(0, 12)}-`;
}

function pythonIn(environment: string): string {
  return WINDOWS ? join(environment, "Scripts", "python.exe") : join(environment, "bin", "python");
}

function succeeds(site: Site, [program, ...args]: Command): Promise<boolean> {
  site.log(`> ${program} ${args.join(" ")}\n`);
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd: site.folder,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    child.stdout.setEncoding("utf8").on("data", site.log);
    child.stderr.setEncoding("utf8").on("data", site.log);
    child.on("error", (error) => site.log(`${error.message}\n`));
    child.on("close", (status) => resolve(status === 0));
  });
}
