import { Refusal } from "../errors.ts";

/** A record was edited, cut or lost. Nothing is derived from it, and nothing is added to it. */
export class DamagedRecord extends Refusal {}
