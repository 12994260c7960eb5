export { BluSensor, BROADCAST_ORDERS, BROADCAST_STAMPS, type BroadcastOrder } from "./blu.ts";
export { Broker, type BrokerOptions } from "./broker.ts";
export type { Admission } from "./broker-run.ts";
export { type Channel, TRIP_ANSWERS, type TripAnswer } from "./channel.ts";
export { type Cancel, Clock, type ClockSetting, MAX_RATE } from "./clock.ts";
export {
  type HouseDescription,
  type InputDescription,
  type RelayRef,
  relaysOf,
  type SensorDescription,
  sensorKey,
  thermometersOf,
  type WindowDescription,
  type ZoneDescription,
  type ZoneRelay,
} from "./description.ts";
export { Device, type DeviceOptions, type TemperatureSensor } from "./device.ts";
export type { Command, SwitchChange, SwitchTimer } from "./device-events.ts";
export type { Disturbance } from "./disturbances.ts";
export { type DeviceSettings, House, type HouseRelay, type HouseSensor, isHeating, type Room } from "./house.ts";
export { type Battery, type HTOptions, ShellyHT } from "./ht.ts";
export { InputSource } from "./input.ts";
export {
  PlainDevice,
  type PlainOptions,
  PlainSensor,
  type ReadingOptions,
  WindowContact,
  type WindowOptions,
} from "./plain.ts";
export { Probe } from "./probe.ts";
export { type RebootOptions, type RelayOptions, ShellyRelay } from "./relay.ts";
export type { RoomPhysics, RoomState } from "./room.ts";
export { DEVICE_OWNER, type Endpoint, type Message } from "./session.ts";
export { Shelly, type ShellyOptions } from "./shelly.ts";
export { streamPair } from "./stream-pair.ts";
export type { SwitchConfig } from "./switch-config.ts";
export { hasHeatSource, heatingShare, ThermalModel, type ThermalOptions } from "./thermal.ts";
export type { BrokerEvent, BrokerRules, Login, Publication, QoS, Sender } from "./traffic.ts";
export { type Weather, winterWeather } from "./weather.ts";
