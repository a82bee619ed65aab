import { commands, type ExtensionContext, type TextDocument, type Uri, workspace } from "vscode";
import { GraphEditors } from "./graph";
import { LanguageServer } from "./server";

let server: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  const language = new LanguageServer();
  const graphs = new GraphEditors(language);
  server = language;
  // A Rust project without trees gets neither a server nor a complaint that `bt` is missing.
  const notice = (document: TextDocument) => {
    const hasMacro = document.languageId === "rust" && document.getText().includes("behavior_tree!");
    if (hasMacro || document.languageId === "btc") language.startOnce();
  };
  workspace.textDocuments.forEach(notice);
  context.subscriptions.push(
    graphs,
    workspace.onDidOpenTextDocument(notice),
    workspace.onDidSaveTextDocument(notice),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("bracetree.path")) void language.restart();
    }),
    commands.registerCommand("bracetree.restartServer", () => language.restart()),
    commands.registerCommand("bracetree.openGraphEditor", (uri?: Uri) => graphs.open(uri)),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
