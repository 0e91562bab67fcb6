// Starts `gridspin lsp`, which does all the work.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  const command = workspace.getConfiguration("gridspin").get<string>("path") || "gridspin";
  client = new LanguageClient("gridspin", { command, args: ["lsp"] }, { documentSelector: [{ language: "gridspin" }] });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Cannot start "${command} lsp". Install gridspin, or set gridspin.path.`);
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("gridspin.path")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}
