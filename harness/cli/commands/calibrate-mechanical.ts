/** `calibrate --mechanical`: scores the grade on machine-made mutants of the bundled reference. */
import { randomInt } from "node:crypto";
import { z } from "zod";
import { scoreMechanical } from "../../calibrate/mechanical/score.ts";
import { jobsSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { loadSuite } from "../../grade/suite.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag, seedFlag } from "../flags.ts";
import { isAnswered, mechanicalJson, mechanicalText } from "../views/mechanical.ts";

const DEFAULT_SAMPLE = 60;

interface Input {
  readonly sample?: string;
  readonly seed?: string;
  readonly jobs?: string;
  readonly local?: boolean;
}

export async function measureMechanical(context: Context, input: Input): Promise<CliResult> {
  const startedMs = performance.now();
  const sample = numberFlag("--sample", input.sample, z.int().min(1, "must be 1 or more")) ?? DEFAULT_SAMPLE;
  const seed = seedFlag(input.seed) ?? randomInt(2 ** 31);
  const config = await context.config();
  const jobs = numberFlag("--jobs", input.jobs, jobsSchema) ?? config.grade.jobs;
  const suite = await loadSuite(config);
  if (!suite.isModelled) {
    throw new UsageError(
      "--mechanical needs the spec model: use the bundled spec, and checks that have a scenarios/ folder.",
    );
  }
  const { provider, gateway, sandbox } = input.local ? context.local : context.docker;
  const { progress, signal } = context;
  const options = { suite, sample, seed, jobs, provider: await provider(), gateway, progress, signal };
  const report = {
    ...(await scoreMechanical(options)),
    seed,
    sandbox,
    checksDigest: suite.checksDigest,
    seconds: Math.round(performance.now() - startedMs) / 1000,
  };
  return {
    exitCode: isAnswered(report) ? EXIT.yes : EXIT.noAnswer,
    json: mechanicalJson(report),
    text: mechanicalText(report),
  };
}
