/** Finds, starts and stops the language server. */

import { mkdir, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import {
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { findInstall, InstallError, install } from "./install";
import type { ServerStatus, Status } from "./status";
import { isListWanted } from "./suggestions";

/** The server knows which languages it reads, also by file name where VS Code does not. */
const DOCUMENTS = [
  { scheme: "file" },
  { scheme: "untitled" },
  { language: "scminput" },
  { scheme: "vscode-notebook-cell" },
];

const MIDDLEWARE: Middleware = {
  provideCompletionItem: (document, position, context, token, next) =>
    isListWanted(document, context) ? next(document, position, context, token) : undefined,

  /** VS Code shows the mark's message already, and that is the hover's first paragraph. */
  async provideHover(document, position, token, next) {
    const hover = await next(document, position, token);
    const why = (hover?.contents[0] as vscode.MarkdownString)?.value.split("\n\n").slice(1);
    return why?.length ? new vscode.Hover(why.join("\n\n"), hover?.range) : undefined;
  },
};

const STATES = {
  [State.Starting]: "starting",
  [State.StartFailed]: "stopped",
  [State.Running]: "running",
  [State.Stopped]: "stopped",
} as const;

export class Server {
  private client: LanguageClient | undefined;
  private lastChange = Promise.resolve();
  private readonly folder: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly status: Status,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = context.globalStorageUri.fsPath;
  }

  get isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  /** Brings the server into line with the settings. Restarts wait their turn. */
  restart(): Promise<void> {
    this.lastChange = this.lastChange
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error) => void this.explain(error));
    return this.lastChange;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.warn(`Stopping the server: ${error}`));
  }

  private async start(): Promise<void> {
    const settings = vscode.workspace.getConfiguration("meant");
    if (!settings.get<boolean>("enabled")) {
      this.status.show("off");
      return;
    }
    this.status.show("starting");
    await mkdir(this.folder, { recursive: true });
    const chosen = settings.get<string>("path")?.trim();
    const [command, args]: [string, string[]] = chosen
      ? [chosen.replace(/^~(?=[\\/])/, homedir), ["serve"]]
      : [await this.privatePython(), ["-I", "-m", "meant", "serve"]];
    const client = new LanguageClient(
      "meant",
      "Meant",
      { command, args, options: { cwd: this.folder } },
      {
        documentSelector: DOCUMENTS,
        middleware: MIDDLEWARE,
        synchronize: { configurationSection: "meant" },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification("meant/status", (status: ServerStatus) => this.status.show(status));
    client.onDidChangeState(({ newState }) => {
      if (this.client === client) {
        this.status.show(STATES[newState]);
      }
      void vscode.commands.executeCommand("setContext", "meant.isRunning", this.isRunning);
    });
    this.client = client;
    await client.start();
  }

  private async privatePython(): Promise<string> {
    const dist = this.context.asAbsolutePath("dist");
    const wheel = (await readdir(dist)).find((name) => name.endsWith(".whl"));
    if (!wheel) {
      throw new InstallError("This build of the extension carries no server. Set meant.path.");
    }
    const site = {
      wheel: join(dist, wheel),
      folder: join(this.folder, "python"),
      log: (text: string) => this.log.info(text.trimEnd()),
    };
    const installed = await findInstall(site);
    if (installed) {
      return installed;
    }
    this.status.show("installing");
    return vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Setting up Meant" },
      (progress) => install(site, (message) => progress.report({ message })),
    );
  }

  private async explain(error: unknown): Promise<void> {
    this.log.error(String(error));
    this.status.show("stopped");
    const chosen = vscode.workspace.getConfiguration("meant").get<string>("path");
    const advice = chosen ? "Check the meant.path setting." : "The log says why.";
    const choice = await vscode.window.showErrorMessage(
      error instanceof InstallError ? error.message : `Meant could not start. ${advice}`,
      "Retry",
      "Show Log",
    );
    if (choice === "Retry") {
      await this.restart();
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}
