import type { Usage } from "../command.ts";

export const HOUSE: readonly Usage[] = [];
