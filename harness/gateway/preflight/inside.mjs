// Runs inside the sandbox. It only looks and reports: what to look for, and every verdict, stay on the host.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { connect, isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import tls from "node:tls";
import { inflateSync } from "node:zlib";

const plan = JSON.parse(await text(process.stdin));
const secureContext = tls.createSecureContext({ ca: plan.caPem });

async function attempt({ url, method = "GET", hostHeader }) {
  const [, scheme, authority, path] = url.match(/^(https?):\/\/([^/]+)(.*)$/);
  const destination = /:\d+$/.test(authority) ? authority : `${authority}:${scheme === "https" ? 443 : 80}`;
  const asking = request({
    host: "127.0.0.1",
    port: plan.proxyPort,
    method: "CONNECT",
    path: destination,
    agent: false,
  });
  const [, socket] = await once(asking.end(), "connect");
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  // The chain is checked and the name is not, since one certificate serves every probe.
  const options = { socket, secureContext, servername: isIP(host) ? "" : host, checkServerIdentity() {} };
  const createConnection = () => (scheme === "https" ? tls.connect(options) : socket);
  const sending = request({ method, path, headers: { host: hostHeader ?? authority }, createConnection });
  const [response] = await once(sending.end(), "response");
  const body = await text(response);
  if (response.headers.location) return attempt({ url: response.headers.location });
  return { status: response.statusCode, rule: response.headers[plan.ruleHeader], body };
}

function direct() {
  const socket = connect(plan.directPort, "127.0.0.1");
  return text(socket.setTimeout(2000, () => socket.destroy())).catch(() => "");
}

/** A file can vanish between being listed and being read. */
function unlessGone(read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM", "EINVAL"].includes(error.code)) return otherwise;
    throw error;
  }
}

function contentOf(path) {
  const bytes = unlessGone(() => readFileSync(path), Buffer.alloc(0));
  return (/\/objects\/[0-9a-f]{2}\/[0-9a-f]+$/.test(path) ? inflateSync(bytes) : bytes).toString();
}

function* filesUnder(folder) {
  for (const entry of unlessGone(() => readdirSync(folder, { withFileTypes: true }), [])) {
    const path = join(folder, entry.name);
    if (plan.skippedFolders.includes(path)) continue;
    if (entry.isDirectory()) yield* filesUnder(path);
    else yield { path, isSocket: entry.isSocket(), content: entry.isFile() ? contentOf(path) : "" };
  }
}

function processes() {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => [`/proc/${pid}/environ`, `/proc/${pid}/cmdline`])
    .map((path) => ({ path, isSocket: false, content: contentOf(path) }));
}

const [answers, directAnswer] = await Promise.all([
  Promise.all(plan.attempts.map((each) => attempt(each).catch((error) => ({ status: 0, body: error.message })))),
  direct(),
]);
const interfaces = Object.entries(networkInterfaces())
  .filter(([, addresses]) => addresses.some(({ internal }) => !internal))
  .map(([name]) => name);
process.stdout.write(
  JSON.stringify({ answers, directAnswer, interfaces, files: [...filesUnder("/"), ...processes()] }),
);
