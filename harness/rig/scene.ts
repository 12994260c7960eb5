export type Scene = Record<string, unknown>;
