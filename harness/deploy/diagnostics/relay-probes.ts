/** Judges whether each relay answers, and whether the devices' settings are those that a house needs. */
import type { RelayRef } from "../../../sim-devices/index.ts";
import { safeSwitchSettings } from "../../house-config/switch-settings.ts";
import { type Json, nameOf, objectOf } from "../../judge/wire.ts";
import { sleepMsIn } from "./calls.ts";
import {
  type DeviceChange,
  failed,
  type HouseProbe,
  type ProbeOutcome,
  passed,
  RESTART,
  shown,
  undecided,
  whyNoResult,
} from "./house-probe.ts";
import type { Survey } from "./survey.ts";

interface RelayInUse {
  readonly label: string;
  readonly relay: RelayRef;
  readonly relayTimerMs: number;
}

export function relayProbes(user: RelayInUse, { replyTo, heard }: Survey): HouseProbe[] {
  const { label, relay } = user;
  const probe = (name: string, outcome: ProbeOutcome): HouseProbe => ({ probe: `${label}: relay ${name}`, ...outcome });
  const status = replyTo("Switch.GetStatus", relay);
  const { output, errors } = status?.result ?? {};
  if (typeof output !== "boolean") return [probe(nameOf(relay), failed(whyNoResult(relay.shelly, status, heard)))];
  const state =
    Array.isArray(errors) && errors.length > 0
      ? failed(`It reports ${shown(errors)}. Check its load and its wiring.`)
      : passed(`It answers, and is ${output ? "on" : "off"}.`);
  const reply = replyTo("Switch.GetConfig", relay);
  const settings = reply?.result
    ? judgeSettings(user, reply.result)
    : { settings: failed(whyNoResult(relay.shelly, reply, heard)) };
  return [probe(nameOf(relay), state), ...Object.entries(settings).map(([name, outcome]) => probe(name, outcome))];
}

/** Probes what all channels of a device share. One that does not answer is reported with its relays and sensors. */
export function deviceProbes(shelly: string, { replyTo }: Survey): HouseProbe[] {
  const [mqtt, status] = [replyTo("Mqtt.GetConfig", { shelly }), replyTo("Shelly.GetStatus", { shelly })?.result];
  if (!mqtt) return [];
  // A battery device is asleep again before anyone can agree to a change.
  const fixes = (...changes: DeviceChange[]): DeviceChange[] => (sleepMsIn(status) === undefined ? changes : []);
  const restart = { shelly, setting: RESTART, from: null, to: true };
  const probe = `${shelly}: rpc_ntf`;
  const notifies = mqtt.result?.rpc_ntf;
  if (notifies === false) {
    const detail = "It is off, so the device does not report a switch or a new reading. Turn it on.";
    return [{ probe, ...failed(detail, ...fixes({ shelly, setting: "rpc_ntf", from: false, to: true }, restart)) }];
  }
  if (notifies !== true) return [{ probe, ...undecided("The device does not say. Check it in its web page.") }];
  if (objectOf(status?.sys)?.restart_required !== true) return [{ probe, ...passed("It reports each change.") }];
  const detail = "Some of its settings are saved, but not in effect. Restart it.";
  return [{ probe: `${shelly}: restart`, ...failed(detail, ...fixes(restart)) }];
}

function judgeSettings({ relay, relayTimerMs }: RelayInUse, settings: Json): Record<string, ProbeOutcome> {
  const safe = safeSwitchSettings(relayTimerMs);
  const change = (setting: keyof typeof safe): DeviceChange => ({
    ...relay,
    setting,
    from: settings[setting] ?? null,
    to: safe[setting],
  });
  const { initial_state: initial, auto_off: autoOff, auto_off_delay: delayS, auto_on: autoOn } = settings;
  const outlastsTimer = typeof delayS === "number" && delayS * 1000 > relayTimerMs;

  function judgeAutoOff(): ProbeOutcome {
    const delayChange = outlastsTimer ? [] : [change("auto_off_delay")];
    if (autoOff !== true) {
      const detail =
        "It has none, so if a switch or an app turns it on while no controller runs, it stays on. Enable it.";
      return failed(detail, change("auto_off"), ...delayChange);
    }
    if (outlastsTimer) return passed(`It turns itself off after ${delayS} s.`);
    return failed(
      `Its ${shown(delayS)} s is not longer than the relay_timer of ${relayTimerMs / 1000} s, so it may cut the heating short. Set it to ${safe.auto_off_delay} s.`,
      ...delayChange,
    );
  }
  return {
    initial_state:
      initial === "off"
        ? passed("It starts off after a power cut.")
        : failed(
            `It is ${shown(initial)}, so a power cut can leave it on with no timer. Set it to off.`,
            change("initial_state"),
          ),
    "auto-off": judgeAutoOff(),
    ...(autoOn === true && { "auto-on": failed("It turns itself on. Disable that.", change("auto_on")) }),
  };
}
