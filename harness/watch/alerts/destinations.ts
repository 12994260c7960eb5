import { UsageError } from "../../errors.ts";
import { type DestinationSettings, HEADER_VALUE, httpUrl } from "../../house-config/alerts.ts";

type Environment = Readonly<Record<string, string | undefined>>;

/** One of `house.alerts`, with its secrets filled in. Only `name` and `type` may be shown. */
export type Destination = { readonly name: string; readonly url: string } & (
  | { readonly type: "ntfy"; readonly token?: string | undefined }
  | { readonly type: "telegram"; readonly token: string; readonly chatId: string | number }
  | { readonly type: "pushover"; readonly token: string; readonly user: string }
  | { readonly type: "webhook"; readonly headers: Readonly<Record<string, string>> }
);

/** Returns the variables that `house.alerts` names, as far as they are set. */
export function alertVariables(alerts: readonly DestinationSettings[], env: Environment): Record<string, string> {
  const names = alerts.flatMap((each) => [
    "urlEnv" in each ? each.urlEnv : undefined,
    "tokenEnv" in each ? each.tokenEnv : undefined,
    "userEnv" in each ? each.userEnv : undefined,
    ...("headersEnv" in each ? Object.values(each.headersEnv) : []),
  ]);
  return Object.fromEntries(names.flatMap((name) => (name && env[name]?.trim() ? [[name, env[name].trim()]] : [])));
}

/** Throws a `UsageError` that names a missing or unusable variable, and never its value. */
export function destinationsOf(alerts: readonly DestinationSettings[], env: Environment): Destination[] {
  return alerts.map((settings, index) => {
    const refuse = (problem: string): never => {
      throw new UsageError(`house.alerts[${index}] (${settings.type}): ${problem}.`);
    };
    const secret = (variable: string): string => {
      const value = env[variable]?.trim() || refuse(`the environment variable ${variable} is not set`);
      return HEADER_VALUE.test(value) ? value : refuse(`${variable} must be printable ASCII on one line`);
    };
    const url = settings.url ?? secret(("urlEnv" in settings && settings.urlEnv) || "");
    if (!httpUrl.safeParse(url).success) refuse("its urlEnv must hold an http:// or https:// address");
    const place = alerts.slice(0, index + 1).filter(({ type }) => type === settings.type).length;
    const common = { name: place === 1 ? settings.type : `${settings.type} ${place}`, url };
    switch (settings.type) {
      case "ntfy":
        if (!/\/[\w-]{1,64}\/?$/.test(new URL(url).pathname)) refuse("its address must end in the topic's name");
        return { ...common, type: "ntfy", token: settings.tokenEnv && secret(settings.tokenEnv) };
      case "telegram": {
        const token = secret(settings.tokenEnv);
        if (!/^[\w:-]+$/.test(token)) refuse(`${settings.tokenEnv} does not hold a bot's token`);
        return { ...common, type: "telegram", token, chatId: settings.chatId };
      }
      case "pushover":
        return { ...common, type: "pushover", token: secret(settings.tokenEnv), user: secret(settings.userEnv) };
      default: {
        const fromEnv = Object.entries(settings.headersEnv).map(([header, variable]) => [header, secret(variable)]);
        return { ...common, type: "webhook", headers: { ...settings.headers, ...Object.fromEntries(fromEnv) } };
      }
    }
  });
}

/** All of a destination that may be a credential. An address often is the only one. */
export function secretsOf(destination: Destination): (string | undefined)[] {
  if (destination.type === "webhook") return [destination.url, ...Object.values(destination.headers)];
  if (destination.type === "ntfy") return [destination.url, destination.token];
  return [destination.token, destination.type === "pushover" ? destination.user : undefined];
}
