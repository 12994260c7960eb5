import type { Usage } from "../command.ts";

export const BUILDING: readonly Usage[] = [];
