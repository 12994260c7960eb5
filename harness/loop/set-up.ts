import type { Attachment } from "../gateway/gateway.ts";
import { Prompts } from "./prompts.ts";
import type { Workshop } from "./workshop.ts";

/** Completes a workshop with the prompts and the agent's image, which is made at the first use of that agent. */
export async function setUpWorkshop(
  parts: Omit<Workshop, "image" | "prompts">,
  signal: AbortSignal,
): Promise<Workshop> {
  const { agent, provider, gateway, progress } = parts;
  const attachments: Attachment[] = [];
  try {
    const image = await agent.prepare?.({
      provider,
      signal,
      onProgress: (message) => progress.line(message),
      async connect(sandbox) {
        // No build exists yet to hold these requests, and no model has a say in them.
        const attachment = await gateway.attach(sandbox, { source: "install", record: () => {} });
        attachments.push(attachment);
        return attachment.env;
      },
    });
    return { ...parts, image: image ?? provider.toolchain, prompts: new Prompts() };
  } finally {
    await Promise.all(attachments.map((attachment) => attachment.close()));
  }
}
