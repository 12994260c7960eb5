/** What a check file may import, as `heating-harness/checks`. */
export { check } from "./check.ts";
