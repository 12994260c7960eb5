/** Judges whether each relay answers, and whether the devices' settings are those that a house needs. */
import { safeSwitchSettings, statesOf } from "../../house-config/switch-settings.ts";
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
import type { RelayInUse, Survey } from "./survey.ts";

export function relayProbes(user: RelayInUse, { replyTo, heard }: Survey): HouseProbe[] {
  const { label, relay, isOneOfSeveral } = user;
  const probe = (name: string, outcome: ProbeOutcome): HouseProbe => ({ probe: `${label}: relay ${name}`, ...outcome });
  const status = replyTo("Switch.GetStatus", relay);
  const { output, errors } = status?.result ?? {};
  if (typeof output !== "boolean") return [probe(nameOf(relay), failed(whyNoResult(relay.shelly, status, heard)))];
  const valve = relay.inverted ? `, so its valve is ${output ? "closed" : "open"}` : "";
  const state =
    Array.isArray(errors) && errors.length > 0
      ? failed(
          `It has tripped, and reports ${errors.slice(0, 8).map(shown).join(", ")}. Check its load and its wiring.`,
        )
      : passed(`It answers, and is ${output ? "on" : "off"}${valve}.`);
  const reply = replyTo("Switch.GetConfig", relay);
  const settings = reply?.result
    ? judgeSettings(user, reply.result)
    : { settings: failed(whyNoResult(relay.shelly, reply, heard)) };
  const which = isOneOfSeveral ? `${nameOf(relay)} ` : "";
  return [
    probe(nameOf(relay), state),
    ...Object.entries(settings).map(([name, outcome]) => probe(which + name, outcome)),
  ];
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

/** An inverted relay rests while it is on, so all that is asked of it is the mirror image. */
function judgeSettings({ relay, relayTimerMs }: RelayInUse, settings: Json): Record<string, ProbeOutcome> {
  const { shelly, channel, inverted } = relay;
  const safe = safeSwitchSettings(relayTimerMs, inverted);
  const { resting, heating } = statesOf(relay);
  const opening = inverted ? ", which opens its valve" : "";
  const change = (setting: keyof typeof safe): DeviceChange => ({
    ...{ shelly, channel, setting },
    ...{ from: settings[setting] ?? null, to: safe[setting] as DeviceChange["to"] },
  });
  const [backstop, delay] = [`auto_${resting}`, `auto_${resting}_delay`] as const;
  const { initial_state: initial, [delay]: delayS } = settings;
  const outlastsTimer = typeof delayS === "number" && delayS * 1000 > relayTimerMs;

  function judgeBackstop(): ProbeOutcome {
    const delayChange = outlastsTimer ? [] : [change(delay)];
    if (settings[backstop] !== true) {
      const detail = `It has none, so if a switch or an app turns it ${heating} while no controller runs, it stays ${heating}${opening}. Enable it.`;
      return failed(detail, change(backstop), ...delayChange);
    }
    if (outlastsTimer) return passed(`It turns itself ${resting} after ${delayS} s.`);
    return failed(
      `Its ${shown(delayS)} s is not longer than the relay_timer of ${relayTimerMs / 1000} s, so it may cut the heating short. Set it to ${safe[delay]} s.`,
      ...delayChange,
    );
  }
  return {
    initial_state:
      initial === resting
        ? passed(`It starts ${resting} after a power cut${inverted ? ", which closes its valve" : ""}.`)
        : failed(
            `It is ${shown(initial)}, so a power cut can leave it ${heating} with no timer${opening}. Set it to ${resting}.`,
            change("initial_state"),
          ),
    [`auto-${resting}`]: judgeBackstop(),
    ...(settings[`auto_${heating}`] === true && {
      [`auto-${heating}`]: failed(`It turns itself ${heating}${opening}. Disable that.`, change(`auto_${heating}`)),
    }),
  };
}
