import { env, Uri, window, workspace } from "vscode";
import { type GraphEditor, startGraphEditor } from "./bt";
import { messageOf, program } from "./program";
import type { LanguageServer } from "./server";

/** One `bt edit` process for each file, kept until the window closes. */
export class GraphEditors {
  private readonly running = new Map<string, GraphEditor>();

  constructor(private readonly server: LanguageServer) {}

  async open(uri = window.activeTextEditor?.document.uri): Promise<void> {
    const document = uri?.scheme === "file" ? await workspace.openTextDocument(uri) : undefined;
    if (document?.languageId !== "btc") {
      void window.showErrorMessage("The graph editor needs a .btc file. Open one, or save this one as one.");
      return;
    }
    // The graph editor reads the file from disk.
    if (document.isDirty && !(await document.save())) return;
    try {
      const declarations = await this.server.declarations(document.uri);
      const editor = this.running.get(document.fileName) ?? this.start(document.fileName, declarations);
      if (editor) await env.openExternal(Uri.parse(await editor.url));
    } catch (error) {
      void window.showErrorMessage(`Cannot open the graph editor: ${messageOf(error)}`);
    }
  }

  private start(file: string, declarations: string[]): GraphEditor | undefined {
    const bt = program();
    if (!bt) return undefined;
    const editor = startGraphEditor(bt, file, declarations);
    editor.process.on("close", () => this.running.delete(file));
    this.running.set(file, editor);
    return editor;
  }

  dispose(): void {
    for (const editor of this.running.values()) editor.process.kill();
  }
}
