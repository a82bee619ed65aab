// Asking the program.

import { secretHeaders } from "../ui/secret";

/** A program that takes longer is frozen or out of reach. Its answer is still waited for. */
const SLOW_MS = 3000;
const GIVE_UP_MS = 30_000;

/** The program has answered, and said no. */
export class Refusal extends Error {}

type Parameters = Record<string, string | number | null | undefined>;

async function request<T>(path: string, parameters: Parameters, options: RequestInit): Promise<T> {
  const query = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  const signal = AbortSignal.timeout(GIVE_UP_MS);
  const reply = await fetch(`api/${path}?${query.join("&")}`, { signal, ...options });
  if (reply.ok) return (await reply.json()) as T;
  throw new (reply.status < 500 ? Refusal : Error)(await reply.text());
}

export const ask = <T>(path: string, parameters: Parameters) =>
  request<T>(path, parameters, { headers: secretHeaders() });

/** It is delivered even if the page is closing. */
export const tell = <T = null>(path: string, parameters: Parameters) =>
  request<T>(path, parameters, { method: "POST", keepalive: true, headers: secretHeaders() });

export function ifSlow<T>(answer: Promise<T>, warn: () => void): Promise<T> {
  const timer = setTimeout(warn, SLOW_MS);
  return answer.finally(() => clearTimeout(timer));
}
