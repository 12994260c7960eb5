/** Reads when a time away ends, as the house's own clocks show it. */
import { DateTime } from "luxon";
import { UsageError } from "../errors.ts";
import * as normalise from "../house-config/normalise.ts";
import { localTime } from "../judge/format.ts";

/** The longest override that the spec allows. */
const LONGEST_MS = 720 * 3_600_000;
const TIME_AT_END =
  /(?:^|\s(?:at\s)?|(?<=\d)t)(\d\d?(?::\d\d(?::00)?|(?:[:.]\d\d)?\s?[ap]\.?m\.?)|(?<=\s)\d\d?\.\d\d)$/;
const WITH_OFFSET = /^\d{4}-\d\d-\d\dT.+(Z|[-+]\d\d:?\d\d)$/i;
const DATES = ["yyyy-M-d", "yyyy/M/d", "d.M.yyyy", "d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy"];

export const NO_END_ADVICE =
  "For longer, run `harness house away` with no end, and `harness house home` on your return.";

/**
 * Returns the next moment that `typed` names, such as `Sat 15:00` or `2027-01-09 15:00`. A day with no time means its
 * start. Throws a `UsageError` if the text is unclear, or if no override could last until then.
 */
export function parseUntil(typed: string, timezone: string, nowMs: number): number {
  const refusal = (problem: string): UsageError => new UsageError(`--until "${typed}" ${problem}`);
  const moments = momentsNamed(typed.trim(), DateTime.fromMillis(nowMs, { zone: timezone }));
  if (moments.length === 0) {
    throw refusal(
      'is not a clear time. Write it like "Sat 15:00", "tomorrow 7pm", "9 Jan 15:00" or "2027-01-09 15:00".',
    );
  }
  const next = moments.find(({ atMs }) => atMs > nowMs);
  if (!next) throw refusal(`has passed. In the house it is ${localTime(nowMs, timezone)} (${timezone}).`);
  if (next.isSkipped)
    throw refusal(`never comes in ${timezone}, because the clocks go forward then. Name another time.`);
  if (next.atMs - nowMs > LONGEST_MS) {
    const end = localTime(next.atMs, timezone);
    throw refusal(`is ${end}, and a controller keeps an end for at most 30 days (720h). ${NO_END_ADVICE}`);
  }
  return next.atMs;
}

/** Returns what the text could mean, earliest first. A time that the clocks repeat is there twice. */
function momentsNamed(typed: string, now: DateTime): { atMs: number; isSkipped: boolean }[] {
  if (WITH_OFFSET.test(typed)) {
    const moment = DateTime.fromISO(typed);
    return moment.isValid ? [{ atMs: moment.toMillis(), isSkipped: false }] : [];
  }
  const text = typed.toLowerCase().replace(/[\s,]+/g, " ");
  const [timeText = "", time] = TIME_AT_END.exec(text) ?? [];
  const clock = DateTime.fromFormat(normalise.time(time ?? "0"), "HH:mm", { zone: "utc" });
  if (text === "" || !clock.isValid) return [];
  const { hour, minute } = clock;
  const today = DateTime.utc(now.year, now.month, now.day);
  return daysNamed(text.slice(0, text.length - timeText.length), today).flatMap((date) => {
    // 24:00 is the start of the next day.
    const { year, month, day } = date.plus({ days: time?.startsWith("24") ? 1 : 0 });
    const moment = DateTime.fromObject({ year, month, day, hour, minute }, { zone: now.zone });
    const isSkipped = time !== undefined && (moment.hour !== hour || moment.minute !== minute);
    const instants = moment.getPossibleOffsets().map((each) => each.toMillis());
    return instants.sort((a, b) => a - b).map((atMs) => ({ atMs, isSkipped }));
  });
}

/** Returns the calendar days that the text could mean, earliest first. They are in UTC, where no day is short. */
function daysNamed(text: string, today: DateTime): DateTime[] {
  const inDays = (...counts: number[]): DateTime[] => counts.map((days) => today.plus({ days }));
  if (text === "") return inDays(0, 1);
  if (text === "today") return inDays(0);
  if (text === "tomorrow") return inDays(1);

  const [first = "", ...rest] = text.split(" ");
  const [name, another] = normalise.days(first.replace(/\.$/, ""));
  const weekday = another ? 0 : (normalise.DAYS as readonly unknown[]).indexOf(name) + 1;
  if (weekday === 0) return datesNamed(text, today);
  const days = rest.length === 0 ? inDays(0, 1, 2, 3, 4, 5, 6, 7) : datesNamed(rest.join(" "), today);
  return days.filter((day) => day.weekday === weekday);
}

/** A date such as 01/02/2027 is not read, because people mean different days by it. */
function datesNamed(text: string, today: DateTime): DateTime[] {
  const date = text.replace(/(?<=\d)(st|nd|rd|th)\b|\.(?= |$)/g, "").replace(/\bsept\b/, "sep");
  return [date, `${date} ${today.year}`, `${date} ${today.year + 1}`]
    .flatMap((each) => DATES.map((format) => DateTime.fromFormat(each, format, { zone: "utc", locale: "en" })))
    .filter(({ isValid }) => isValid);
}
