import { BuildFault } from "../errors.ts";
import { type Assignment, type Bench, inSession, type Job, type Workshop } from "./workshop.ts";

const MAX_SENT_BACK = 2;

/** A builder's or a fixer's session. What it has written is kept even if it is cut short. */
export function writeSource(workshop: Workshop, job: Job, assignment: Assignment, prompt: string): Promise<void> {
  return inSession(workshop, job, assignment, async (bench) => {
    for (let next = prompt, sentBack = 0; ; sentBack++) {
      await bench.say(next).catch(async (error: unknown) => {
        await bench.keepSource().catch(() => {}); // What stopped the session is the news, not that it left nothing.
        throw error;
      });
      const problem = await whyNotKept(bench);
      if (problem === undefined) return;
      if (sentBack === MAX_SENT_BACK) throw problem;
      next = workshop.prompts.fill("source-sent-back", { problem: problem.message });
    }
  });
}

async function whyNotKept(bench: Bench): Promise<BuildFault | undefined> {
  try {
    await bench.keepSource();
    return undefined;
  } catch (error) {
    if (error instanceof BuildFault && !bench.sandbox.lost.aborted) return error;
    throw error;
  }
}
