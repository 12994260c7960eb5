import { EnvironmentFault, UsageError } from "../errors.ts";
import type { ModelEndpoint } from "../gateway/model/endpoint.ts";
import { oneLine } from "../text.ts";

/** Whose problem it is when a model service turns a call down for good. `status` is absent if no answer came. */
export function serviceError({ model, keyEnv }: ModelEndpoint, status: number | undefined, said: string): Error {
  const quote = oneLine(said, 500);
  if (status === 401 || status === 403) {
    const fix = keyEnv ? `Check ${keyEnv}` : "Name its key's variable as keyEnv under models in harness.yaml";
    return new UsageError(`The service for ${model} rejected the key. ${fix}. It said: ${quote}`);
  }
  const unknownModel = status === 400 && /(unknown|invalid|unsupported) model|model\b.*\bnot (exist|found)/i.test(said);
  if (status === 404 || status === 421 || unknownModel) {
    return new UsageError(
      `The endpoint does not serve ${model}. Check model and endpoint under models in harness.yaml. It said: ${quote}`,
    );
  }
  return new EnvironmentFault(`The service for ${model} failed: ${quote}`);
}

/** Backends agree on no code for this, so it goes by their wording. */
export function isContextFull(status: number | undefined, said: string): boolean {
  const wording = /prompt is too long|context[ _](size|length|window|limit)|too many tokens/i;
  return status === 413 || (status !== 429 && wording.test(said));
}
