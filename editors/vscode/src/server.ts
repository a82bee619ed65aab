import { extensions, type Uri, window } from "vscode";
import { DocumentFormattingRequest, LanguageClient, type StaticFeature } from "vscode-languageclient/node";
import { complain, messageOf, program } from "./program";

const TREES = [
  { language: "btc", scheme: "file" },
  { language: "btc", scheme: "untitled" },
];

/** The connection to `bt lsp`. */
export class LanguageServer {
  private readonly log = window.createOutputChannel("Bracetree", { log: true });
  private client: LanguageClient | undefined;
  /** Starts and stops run one after another. */
  private busy: Promise<void> | undefined;

  startOnce(): void {
    this.busy ??= this.start();
  }

  restart(): Promise<void> {
    return (this.busy = this.stop().then(() => this.start()));
  }

  async stop(): Promise<void> {
    await this.busy;
    if (this.client?.isRunning())
      await this.client.dispose().catch((error: unknown) => this.log.error(messageOf(error)));
    this.client = undefined;
  }

  /** The other files from which a tree file gets its declarations. */
  async declarations(uri: Uri): Promise<string[]> {
    await this.busy;
    if (!this.client?.isRunning()) return [];
    const params = { textDocument: { uri: uri.toString() } };
    return (await this.client.sendRequest<string[] | null>("bracetree/declarations", params)) ?? [];
  }

  private async start(): Promise<void> {
    const command = program();
    if (!command) return;
    const client = new LanguageClient(
      "bracetree",
      "Bracetree",
      { command, args: ["lsp"] },
      {
        documentSelector: [...TREES, { language: "rust", scheme: "file" }],
        outputChannel: this.log,
        // rust-analyzer expands the macro, and so shows the same messages.
        initializationOptions: { rustDiagnostics: !extensions.getExtension("rust-lang.rust-analyzer") },
      },
    );
    client.registerFeature(narrowing(client));
    this.client = client;
    await client
      .start()
      .catch((error: unknown) => void complain(`Cannot start ${command} lsp: ${messageOf(error)}`));
  }
}

/** Declines what the server offers and VS Code is better without. */
function narrowing(client: LanguageClient): StaticFeature {
  return {
    preInitialize(capabilities) {
      // The grammar gives finer colours than the server's tokens, which would paint over them.
      delete capabilities.semanticTokensProvider;
      // With a second formatter for Rust, VS Code would stop formatting on save until the user picks one.
      delete capabilities.documentFormattingProvider;
    },
    initialize() {
      client
        .getFeature(DocumentFormattingRequest.method)
        .register({ id: "trees", registerOptions: { documentSelector: TREES } });
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
}
