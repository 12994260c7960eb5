/** The Bluetooth sensors behind a gateway. Only `Shelly.GetComponents` lists them, a page at a time. */
import { type Json, objectOf } from "../../judge/wire.ts";
import type { DeviceCall, DeviceReply } from "./calls.ts";

/** A gateway numbers each kind of component from 200 to 299, so this bounds what one can make the harness ask. */
const MOST_COMPONENTS = 500;
/** BTHome's object ids for a temperature: in tenths, as a BLU H&T sends it, in hundredths, and in whole degrees. */
const TEMPERATURE_OBJECTS: readonly unknown[] = [69, 2, 87];

export interface BluetoothSensor {
  readonly id: number;
  readonly objectId: unknown;
  readonly isTemperature: boolean;
  /** The address of its device, which its other sensors share. */
  readonly address: unknown;
  /** Its own name, and then its device's. */
  readonly names: readonly unknown[];
  readonly value: unknown;
  /** When its device last broadcast, on the gateway's clock. */
  readonly broadcastAtMs: number | undefined;
}

/** Asks for every page, and returns them as one reply. */
export async function askForComponents(call: DeviceCall, shelly: string): Promise<DeviceReply | undefined> {
  const components: unknown[] = [];
  for (;;) {
    const reply = await call(shelly, "Shelly.GetComponents", { dynamic_only: true, offset: components.length });
    if (!reply?.result) return reply;
    const { components: listed, total } = reply.result;
    const page = Array.isArray(listed) ? listed : [];
    components.push(...page.slice(0, MOST_COMPONENTS));
    const hasMore = page.length > 0 && components.length < Math.min(Number(total), MOST_COMPONENTS);
    if (!hasMore) return { result: { components } };
  }
}

export function bluetoothSensorsIn(result: Json | undefined): BluetoothSensor[] {
  const components = (Array.isArray(result?.components) ? result.components : []).flatMap((each) => {
    const { key, config, status } = objectOf(each) ?? {};
    const [, kind, id] = (typeof key === "string" && /^bthome(sensor|device):(2\d\d)$/.exec(key)) || [];
    return kind ? [{ kind, id: Number(id), config: objectOf(config) ?? {}, status: objectOf(status) ?? {} }] : [];
  });
  return components
    .filter(({ kind }) => kind === "sensor")
    .map(({ id, config, status }) => {
      const device = components.find((each) => each.kind === "device" && each.config.addr === config.addr);
      const seconds = device?.status.last_updated_ts;
      return {
        id,
        objectId: config.obj_id,
        isTemperature: TEMPERATURE_OBJECTS.includes(config.obj_id),
        address: config.addr,
        names: [config.name, device?.config.name],
        value: status.value,
        broadcastAtMs: typeof seconds === "number" && seconds > 0 ? seconds * 1000 : undefined,
      };
    });
}
