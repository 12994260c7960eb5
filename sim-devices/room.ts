export type RoomPhysics = {
  /** The time constant with which the unheated room approaches the outside temperature. */
  coolingMs: number;
  /** How far above the outside it would settle with the radiator always hot. */
  fullHeatRiseC: number;
  /** The time constant with which the radiator warms and cools. */
  radiatorLagMs: number;
  /** How long the valve takes from closed to open, and back. */
  valveTravelMs: number;
  /** How far above the air the floor would settle with the radiator always hot. */
  floorRiseC: number;
  /** The time constant with which the floor warms and cools. */
  floorLagMs: number;
};

/** `valve` runs from 0 (all closed) to 1 (all open), and `radiator` from 0 (cold) to 1 (hot). */
export type RoomState = { temperatureC: number; floorC: number; valve: number; radiator: number };

/** `openShare` is the share of the room's valves that are told to be open. Each loop gives as much heat as any other. */
export type RoomInputs = { outsideC: number; openShare: number; hotWater: boolean; windowOpen: boolean };

export const TYPICAL_ROOM: Readonly<RoomPhysics> = {
  coolingMs: 24 * 3_600_000,
  fullHeatRiseC: 50,
  radiatorLagMs: 12 * 60_000,
  valveTravelMs: 3 * 60_000,
  floorRiseC: 13,
  floorLagMs: 30 * 60_000,
};

/** An electric heater has no valve to wait for. */
export const DIRECT_HEATER: Readonly<Partial<RoomPhysics>> = { valveTravelMs: 1 };

/** An open window multiplies the heat loss by this. */
const WINDOW_LOSS_FACTOR = 6;

/** Returns the state `stepMs` later. The inputs count as constant, so a step must be well under the radiator's lag. */
export function stepRoom(physics: RoomPhysics, state: RoomState, inputs: RoomInputs, stepMs: number): RoomState {
  const approach = (from: number, to: number, timeConstantMs: number): number =>
    to + (from - to) * Math.exp(-stepMs / timeConstantMs);
  const travel = stepMs / physics.valveTravelMs;
  const valve = Math.min(state.valve + travel, Math.max(state.valve - travel, inputs.openShare));
  const radiator = approach(state.radiator, inputs.hotWater ? valve : 0, physics.radiatorLagMs);
  const loss = inputs.windowOpen ? WINDOW_LOSS_FACTOR : 1;
  const settlesAtC = inputs.outsideC + (radiator * physics.fullHeatRiseC) / loss;
  const temperatureC = approach(state.temperatureC, settlesAtC, physics.coolingMs / loss);
  const floorC = approach(state.floorC, temperatureC + radiator * physics.floorRiseC, physics.floorLagMs);
  return { valve, radiator, temperatureC, floorC };
}
