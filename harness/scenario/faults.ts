/** What each fault of a scenario does to a simulated Shelly. */
import type { Cancel, Message, ShellyRelay } from "../../sim-devices/index.ts";
import type { DeviceFault } from "./events.ts";

const isNotification = ({ topic }: Message): boolean => topic.endsWith("/events/rpc");
const isSwitching = ({ payload }: Message): boolean => /"switch\.set"/i.test(String(payload));
const isReply = (message: Message): boolean => message.topic.endsWith("/rpc") && !isNotification(message);

/** Each begins a fault, and returns what ends it. */
export const FAULTS: Record<DeviceFault, (device: ShellyRelay, forMs: number) => Cancel> = {
  "loses-power": (device) => {
    void device.losePower();
    return () => device.restorePower();
  },
  "loses-power-unnoticed": (device) => {
    void device.losePower({ willAfterMs: Number.POSITIVE_INFINITY });
    return () => device.restorePower();
  },
  "loses-network": (device) => {
    void device.disconnect();
    return () => device.reconnect();
  },
  reboots: (device, downMs) => {
    void device.reboot({ downMs });
    return () => {};
  },
  "reboots-unnoticed": (device, downMs) => {
    void device.reboot({ downMs, willAfterMs: Number.POSITIVE_INFINITY });
    return () => {};
  },
  "reboots-without-status": (device, downMs) => {
    void device.reboot({ downMs, fullStatus: false });
    return () => {};
  },
  "goes-silent": (device) => device.goSilent(),
  "answers-with-errors": (device) => refuse(device, /./),
  "refuses-switching": (device) => refuse(device, /^switch\.set$/i),
  "loses-switching": (device) => device.disturb({ effect: "drop", direction: "in", only: isSwitching }),
  "loses-replies": (device) => device.disturb({ effect: "drop", direction: "out", only: isReply }),
  "loses-notifications": (device) => device.disturb({ effect: "drop", only: isNotification }),
  "repeats-messages": (device) => device.disturb({ effect: "duplicate", direction: "out" }),
  "contradicts-itself": (device) => device.contradictStatus(),
  "hides-known-objects": (device) => refuse(device, /^bthomedevice\.getknownobjects$/i),
  "lists-bluetooth-in-status": (device) => {
    device.statusHasBlu = true;
    return () => {
      device.statusHasBlu = false;
    };
  },
};

function refuse(device: ShellyRelay, methods: RegExp): Cancel {
  device.refuses = (method) => methods.test(method);
  return () => {
    device.refuses = () => false;
  };
}
