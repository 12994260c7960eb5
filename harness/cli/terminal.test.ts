import { afterEach, expect, it, vi } from "vitest";
import { Secrets } from "../ledger/secrets.ts";
import { Terminal } from "./terminal.ts";

function terminalOn(stream) {
  const written = [];
  const fake = { ...stream, on() {}, hasColors: () => true, write: (text, done) => written.push(text) && done?.() };
  for (const name of ["stdout", "stderr"]) vi.spyOn(process, name, "get").mockReturnValue(fake);
  vi.stubEnv("TERM", "xterm");
  const secrets = new Secrets();
  secrets.add("secret-key-123");
  return { terminal: new Terminal(secrets), output: () => written.join("") };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

it("prints no secret and no control character, in any form", async () => {
  const { terminal, output } = terminalOn({ isTTY: false });
  const hostile = "secret-key-123 \x1b[2J\x9b31m\r\u202E";
  terminal.line(hostile);
  terminal.status("topic", hostile);
  await terminal.print(hostile);
  await terminal.printJson({ hostile });
  expect(output().match(/\[redacted\]/g)).toHaveLength(4);
  expect(output().replaceAll("\n", "")).not.toMatch(/secret-key|[\p{Cc}\u202E]/u);
});

it("prints a changing status only now and then in a pipe", () => {
  const { terminal, output } = terminalOn({ isTTY: false });
  for (const count of [1, 2, 3]) terminal.status("grade", `Played ${count}`);
  expect(output()).toBe("Played 1\n");
});

it("redraws a status on a terminal, below what stays", () => {
  const { terminal, output } = terminalOn({ isTTY: true, columns: 12 });
  terminal.status("grade", "Played 1 of many runs");
  terminal.line("done");
  expect(output()).toBe("Played 1 o…\n\x1b[1A\r\x1b[Jdone\nPlayed 1 o…\n");
});

it.each([
  ["", "\x1b[32m✓\x1b[39m yes\n"],
  ["1", "✓ yes\n"],
])("with NO_COLOR=%j prints %j", (noColor, expected) => {
  vi.stubEnv("NO_COLOR", noColor);
  const { terminal, output } = terminalOn({ isTTY: true });
  terminal.line("✓ yes");
  expect(output()).toBe(expected);
});
