import { OVERRIDE_DURATION } from "../config/kinds.ts";
import { bareNumber, type Hundredths, jsonFields, targetOf } from "../values.ts";

const MODES = ["auto", "away", "off"] as const;
export type Mode = (typeof MODES)[number];

export const COMMAND_NAMES = ["target", "override", "mode"] as const;
export type CommandName = (typeof COMMAND_NAMES)[number];

export type Command =
  | { readonly kind: "override"; readonly target: Hundredths; readonly durationMs: number }
  | { readonly kind: "clear" }
  | { readonly kind: "mode"; readonly mode: Mode }
  | { readonly kind: "refused"; readonly why: string };

export function modeOf(value: unknown): Mode | undefined {
  return MODES.find((mode) => mode === value);
}

/** What a payload on `B/Z/set/NAME` asks for (D4 to D6). */
export function parseCommand(name: CommandName, text: string, defaultDurationMs: number): Command {
  if (name === "mode") {
    const mode = modeOf(text);
    return mode ? { kind: "mode", mode } : { kind: "refused", why: `the mode must be one of ${MODES.join(", ")}` };
  }
  if (name === "target") return overrideOf(bareNumber(text), defaultDurationMs);
  if (text === "clear") return { kind: "clear" };
  const { target, duration } = jsonFields(text) ?? {};
  return overrideOf(target, duration === undefined ? defaultDurationMs : OVERRIDE_DURATION.read(duration));
}

function overrideOf(value: unknown, durationMs: number | undefined): Command {
  const target = targetOf(value);
  if (target === undefined) return { kind: "refused", why: "the target must be a number from 5 to 30" };
  if (durationMs === undefined) return { kind: "refused", why: `the duration must be ${OVERRIDE_DURATION.expected}` };
  return { kind: "override", target, durationMs };
}
