/**
 * The steps from a spec and a source to a verdict. The checks' digest covers these functions and whatever they use, and
 * nothing else in the harness. `digest.ts` bundles this file; no code imports it.
 */
export * as checkApi from "../checking/api.ts";
export { uncoveredMusts } from "../checking/coverage.ts";
export { installBuild } from "../recipe/install.ts";
export { readmeOf, readRecipePlainly } from "../recipe/plain-reader.ts";
export { readClauses } from "../spec/clauses.ts";
export { assess, assessBlocked } from "./assess.ts";
export { readFeatureChecks } from "./feature-checks.ts";
export { playChecks } from "./play.ts";
export { readScenarioCheck } from "./scenarios.ts";
