/** The settings of `harness.yaml` that say where alerts go. They name the variables that hold secrets. */
import { z } from "zod";

export const DEFAULT_ALERT_AFTER_MS = 5 * 60_000;

export const variable = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");

export const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address" });

/** What HTTP allows in a header's value without an encoding. */
export const HEADER_VALUE = /^[\x20-\x7e]+$/;

function headers(value: z.ZodString) {
  const error = ({ code }: z.core.$ZodRawIssue) => (code === "invalid_key" ? "is not a header's name" : undefined);
  return z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), value, { error }).default({});
}

const address = {
  url: httpUrl.optional().describe("The address."),
  urlEnv: variable.optional().describe("The variable with the address, in place of `url`."),
};

const hasOneAddress = ({ url, urlEnv }: { url?: string; urlEnv?: string }): boolean => !url !== !urlEnv;
const ONE_ADDRESS = "needs either url or urlEnv";

const ntfy = z
  .strictObject({
    type: z.literal("ntfy"),
    ...address,
    tokenEnv: variable.optional().describe("The variable with an access token, if the topic needs one."),
  })
  .refine(hasOneAddress, ONE_ADDRESS)
  .describe("An ntfy topic, by its whole address, such as https://ntfy.sh/TOPIC.");

const telegram = z
  .strictObject({
    type: z.literal("telegram"),
    chatId: z
      .union([z.int(), z.string().regex(/^(-?\d+|@\w+)$/)], "must be a chat's number, or a channel's @name")
      .describe("The chat that the bot writes to."),
    tokenEnv: variable.default("TELEGRAM_BOT_TOKEN").describe("The variable with the bot's token."),
    url: httpUrl.default("https://api.telegram.org").describe("The Bot API's server."),
  })
  .describe("A Telegram chat.");

const pushover = z
  .strictObject({
    type: z.literal("pushover"),
    tokenEnv: variable.default("PUSHOVER_TOKEN").describe("The variable with the application's token."),
    userEnv: variable.default("PUSHOVER_USER").describe("The variable with the user's or the group's key."),
    url: httpUrl.default("https://api.pushover.net").describe("The API's server."),
  })
  .describe("A Pushover user or group.");

const webhook = z
  .strictObject({
    type: z.literal("webhook"),
    ...address,
    headers: headers(z.string().regex(HEADER_VALUE, "must be printable ASCII on one line")).describe(
      "Headers, with their values.",
    ),
    headersEnv: headers(variable).describe("Headers, with the variables of their values."),
  })
  .refine(hasOneAddress, ONE_ADDRESS)
  .describe("An address that gets each alert as JSON.");

export const destinationSchema = z.discriminatedUnion("type", [ntfy, telegram, pushover, webhook], {
  error: "must have a type: ntfy, telegram, pushover or webhook",
});

export type DestinationSettings = z.output<typeof destinationSchema>;
