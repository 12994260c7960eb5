/** Stand-ins for Telegram and Pushover, which refuse what their documentation rules out, and a plain listener. */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TELEGRAM_TOKEN = "123456:ABC-DEF1234ghIkl-zyx57W2v1u123ew11";
export const PUSHOVER = { token: "azGDORePK8gMaC0QOYAMyEEuzJnyUi", user: "uQiRzpo4DXghDmr9QzzfQu27cmVRsG" };

export interface ReceivedCall {
  readonly method: string | undefined;
  readonly path: string | undefined;
  readonly headers: IncomingHttpHeaders;
  readonly fields: Record<string, unknown>;
}

/** Listens until the test ends. `taken` has the calls that were answered with 200. */
export async function startListener(
  statusOf: (call: ReceivedCall) => number = () => 200,
): Promise<{ url: string; taken: ReceivedCall[] }> {
  const taken: ReceivedCall[] = [];
  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const body = await text(request);
    const type = headers["content-type"];
    const form = type === "application/x-www-form-urlencoded" ? Object.fromEntries(new URLSearchParams(body)) : {};
    const call = { method, path, headers, fields: type === "application/json" ? JSON.parse(body) : form };
    const status = statusOf(call);
    if (status === 200) taken.push(call);
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, taken };
}

export function asTelegram({ path, fields }: ReceivedCall): number {
  const [, token, method] = /^\/bot([^/]+)\/(\w+)$/.exec(path ?? "") ?? [];
  if (token !== TELEGRAM_TOKEN) return 401;
  if (method !== "sendMessage") return 404;
  return fields.chat_id !== undefined && hasLength(fields.text, 4096) ? 200 : 400;
}

export function asPushover({ method, path, fields }: ReceivedCall): number {
  if (method !== "POST" || path !== "/1/messages.json") return 404;
  const { token, user, message, title = "none", priority = "0", retry, expire } = fields;
  const isAllowed = ["-2", "-1", "0", "1"].includes(`${priority}`) || (priority === "2" && retry && expire);
  const isKnown = token === PUSHOVER.token && user === PUSHOVER.user;
  return isKnown && isAllowed && hasLength(message, 1024) && hasLength(title, 250) ? 200 : 400;
}

function hasLength(value: unknown, most: number): boolean {
  return typeof value === "string" && value.length > 0 && [...value].length <= most;
}
