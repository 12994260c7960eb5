import type { Usage } from "../command.ts";
import { SIM } from "./sim.ts";

export const HOUSE: readonly Usage[] = [SIM];
