// The server's requests and replies, as tools/edit defines them. Offsets count UTF-16 units.

import type { Kind, Point, Status } from "../graph/graph";
import { secretHeaders } from "../ui/secret";

/** An index into `View.nodes`. It holds only for one text. */
export type Id = number;

export interface Parameter {
  direction: string;
  name: string;
  type: string;
  default: string;
  optional: boolean;
}

export interface ViewNode {
  kind: Kind;
  title: string;
  pins: { label: string; children: Id[]; capacity: number | null }[];
  /** The start and end of its text, and of its name. Missing in an included file. */
  range?: [number, number, number, number];
  template?: number;
  bindings?: { port: string; arrow: string; value: string }[];
  formula?: string;
  label?: string;
  weight?: string;
  score?: string;
  parameters?: Parameter[];
  hasArms?: boolean;
  /** The word that starts each arm of a `select`. */
  guards?: string[];
}

export interface Port {
  name: string;
  alias: string | null;
  arrow: string;
  type: string;
  accepts: string[] | null;
  required: boolean;
  default: string | null;
  doc: string;
}

export interface Template {
  name: string;
  aliases: string[];
  kind: Kind;
  own: boolean;
  doc: string;
  text: string;
  ports: Port[];
  takesChildren: boolean;
  rates: "weight" | "score" | null;
  results: string;
  windsDown: boolean;
  /** The `E` of a leaf that returns a `Result`. */
  error: string | null;
}

export interface Offer {
  text: string;
  type: string | null;
  writable: boolean;
}

export interface Canvas {
  name: string;
  file: string | null;
  root: Id;
  unconnected: [Id, Point][];
  /** A `key` is unique in its tree, as the names that patterns bind are not. */
  variables: (Offer & { key: string })[];
  fields: Offer[];
}

export interface ViewProblem {
  severity: "error" | "warning";
  message: string;
  help: string | null;
  replacement: string | null;
  place: string;
  range: [number, number] | null;
  node: Id | null;
}

export interface View {
  nodes: ViewNode[];
  canvases: Canvas[];
  templates: Template[];
  constants: Offer[];
  patterns: Offer[];
  /** The constants that have their values in this file. */
  tunables: [name: string, type: string, value: string][];
  /** The names of the rules. */
  rules: string[];
  problems: ViewProblem[];
  highlights: [number, number, string][];
  hasSyntaxErrors: boolean;
}

export interface OnDisk {
  name: string;
  path: string;
  text: string | null;
  fault: string | null;
  revision: string | null;
  imported: { from: string; text: string; warnings: string[] } | null;
}

export type Target =
  { parent: Id; pin: number; index: number; displaced: Point } | { tree: string; at: Point };

export type Property =
  | { set: "name" | "label" | "weight" | "score" | "formula"; text: string }
  | { set: "binding"; port: string; arrow: string; text: string }
  | { set: "arm" | "guard"; index?: number; text: string }
  | { set: "earlier"; index: number };

/** What a tree may use of a Rust type. `data` is a function's parameters, or what a variant holds. */
export interface Member {
  kind: "field" | "variant" | "const" | "fn";
  name: string;
  data: string;
  type: string;
}

/** A node has no `kind`. */
export type Declaration = { name: string; doc: string } & (
  | {
      ports: Parameter[];
      state: string;
      children: string;
      returns: string;
      error: string;
      windsDown: boolean;
      sleeps: boolean;
    }
  | { kind: "type"; isEnum: boolean; traits: string; members: Member[]; isOpen: boolean }
  | { kind: "query"; parameters: string; returns: string; sleeps: boolean }
  | { kind: "constant"; type: string; value: string }
  | { kind: "rule"; tree: string; claim: string }
  | { kind: "assumption"; claim: string }
);

export type Edit =
  | { do: "insert" | "paste"; text: string; to: Target }
  | { do: "move"; nodes: Id[]; to: Target }
  | { do: "wrap"; node: Id; text: string }
  | { do: "delete" | "cut"; nodes: Id[] }
  | { do: "set"; node: Id; property: Property }
  | { do: "setParameter"; tree: Id; index?: number; port?: Parameter }
  | { do: "setChildren"; tree: Id; takes: boolean }
  | { do: "setConstant"; name: string; text: string }
  | { do: "declare"; declaration: Declaration }
  | { do: "addTree"; name: string };

/** A node, a tree or a constant, or with `member` a port, a parameter or a variable. */
export interface Named {
  item: string;
  isConstant?: boolean;
  member?: string;
  /** The member as it is written, if that differs. The server does not read it. */
  shown?: string;
}

export type Refactoring =
  | { do: "makeSubtree"; nodes: Id[]; name: string }
  | { do: "inlineSubtree"; node: Id }
  | { do: "rename"; named: Named; name: string; then?: Edit };

export const isRefactoring = (edit: Edit | Refactoring): edit is Refactoring =>
  edit.do === "makeSubtree" || edit.do === "inlineSubtree" || edit.do === "rename";

/** Another file, before and after a rename. */
export interface Other {
  path: string;
  was: string;
  text: string;
}

interface Edited {
  changes: { from: number; to: number; insert: string }[][];
  others: Other[];
  selection: Id[];
  view: View;
}

/** The letter of each switch: what a leaf gives when it is ticked, and when it winds down. */
export type Switches = Record<"results" | "windDowns", Record<string, string>>;

export interface Inputs extends Partial<Switches> {
  /** An empty text unsets. */
  values: Record<string, string>;
}

export interface Tick {
  inputs: Inputs;
  dt: number;
  stop: boolean;
}

export interface Report {
  leaves: Record<string, string>;
  variables: { name: string; value: string | null; call: string | null }[];
  /** The queries, functions and errors that can be set as a variable is. */
  answers: [name: string, type: string][];
  controls: string[];
  last: { status: string; events: string[]; stop?: boolean } | null;
  tick: number | null;
  time: string | null;
  halts: string[];
  marks: Record<Id, { status: Status; tick: number; cause: string | null }>;
}

export interface Finding {
  rule: string;
  tree: string;
  verdict: "holds" | "broken" | "undecided";
  message: string | null;
  help: string | null;
  /** One for each tick of the run that breaks it. */
  run: Report[];
}

export interface Calls {
  prove: [object, Finding[]];
  simulate: [{ run: { tree: string; ticks: Tick[]; pending: Inputs } }, Report];
  view: [object, View];
  edit: [{ edit: Edit }, Edited];
  refactor: [{ refactoring: Refactoring }, Edited];
  copy: [{ nodes: Id[] }, string];
  save: [{ revision: string | null }, string];
  keep: [{ tab: string; draft: object | null }, null];
  export: [{ format: string; tree?: string }, { text: string | null; messages: string[] }];
}

export const CHANGED_ON_DISK = 409;

/** The server's reason for not doing something. The status is 0 if it could not be reached. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

async function request<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  // It may also stop in the middle of a reply.
  const gone = (): never => {
    throw new Refusal("`bt edit` is not running", 0);
  };
  const response = await fetch(path, init).catch(gone);
  const body = await response.text().catch(gone);
  if (!response.ok) throw new Refusal(body, response.status);
  return JSON.parse(body) as Reply;
}

export const readFile = () => request<OnDisk>("file", { headers: secretHeaders() });

export const readDrafts = () => request<unknown[]>("drafts", { headers: secretHeaders() });

/** Changes whenever a file that the page depends on is written. */
export const readStamp = () => request<string>("stamp");

export function call<Action extends keyof Calls>(
  path: string,
  text: string,
  action: Action,
  rest: Calls[Action][0] & { others?: Other[] },
) {
  return request<Calls[Action][1]>("call", {
    method: "POST",
    headers: secretHeaders(),
    body: JSON.stringify({ path, text, action, ...rest }),
  });
}

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
