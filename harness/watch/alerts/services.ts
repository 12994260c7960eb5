/** What each service is sent. None is asked to parse markup, so a room's name stays text. */
import { oneLine, printable } from "../../text.ts";
import { type HttpCall, jsonCall } from "../http.ts";
import type { Destination } from "./destinations.ts";
import type { Notice } from "./notice.ts";

/** Pushover takes 1024 characters, and ntfy makes an attachment of more than 4096 bytes. */
const LONGEST_TEXT = 1000;

const NTFY = {
  urgent: { priority: "5", tags: "rotating_light" },
  normal: { priority: "4", tags: "warning" },
  quiet: { priority: "2", tags: "white_check_mark" },
} as const;

/** 1 gets past the user's quiet hours. 2 would repeat until it is acknowledged, even after the trouble is over. */
const PUSHOVER_PRIORITY = { urgent: 1, normal: 0, quiet: -1 } as const;

export function callFor(destination: Destination, notice: Notice): HttpCall {
  const { title, urgency, atMs } = notice;
  const text = oneLine(printable(notice.text), LONGEST_TEXT);
  const server = destination.url.replace(/\/+$/, "");
  switch (destination.type) {
    case "ntfy": {
      const { token } = destination;
      const headers = { title, ...NTFY[urgency], ...(token && { authorization: `Bearer ${token}` }) };
      return { url: server, headers, body: text };
    }
    case "telegram":
      return jsonCall(`${server}/bot${destination.token}/sendMessage`, {
        chat_id: destination.chatId,
        text: `${title}\n${text}`,
        disable_notification: urgency === "quiet",
      });
    case "pushover": {
      const { token, user } = destination;
      const [priority, timestamp] = [`${PUSHOVER_PRIORITY[urgency]}`, `${Math.floor(atMs / 1000)}`];
      return {
        url: `${server}/1/messages.json`,
        headers: { "content-type": "application/x-www-form-urlencoded" },
        body: new URLSearchParams({ token, user, title, message: text, priority, timestamp }).toString(),
      };
    }
    default:
      return jsonCall(destination.url, webhookBody(notice), destination.headers);
  }
}

function webhookBody({ event, title, text, urgency, atMs, incident }: Notice): object {
  const { id = `test:${atMs}`, kind = "test", subject = "" } = incident ?? {};
  const [at, since] = [atMs, incident?.sinceMs ?? incident?.atMs ?? atMs].map((ms) => new Date(ms).toISOString());
  return { version: 1, event, id, kind, subject, title, text, urgency, at, since };
}
