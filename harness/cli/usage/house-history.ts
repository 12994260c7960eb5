import type { Usage } from "../command.ts";

export const HOUSE_HISTORY: readonly Usage[] = [];
