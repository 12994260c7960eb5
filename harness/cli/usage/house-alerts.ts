import type { Usage } from "../command.ts";

export const HOUSE_ALERTS: readonly Usage[] = [];
