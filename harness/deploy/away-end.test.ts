import { DateTime } from "luxon";
import { expect, it } from "vitest";
import { parseUntil } from "./away-end.ts";

/** A Tuesday. Berlin's clocks go forward on Sunday the 28th. */
const SPRING = "2027-03-23T04:13+01:00";
/** They go back on Sunday the 31st. */
const AUTUMN = "2027-10-26T12:00+02:00";

const read = (typed, now = SPRING, zone = "Europe/Berlin") =>
  DateTime.fromMillis(parseUntil(typed, zone, Date.parse(now)), { zone }).toFormat("yyyy-MM-dd HH:mm ZZ");

it.each([
  ...["Sat 15:00", "saturday 3pm", " SAT,  3 p.m. ", "Sat. 15.00", "Sat at 15:00", "Sat\u00a015:00:00"],
  ...["2027-03-27 15:00", "2027-03-27T15:00", "2027/3/27 15:00", "27.03.2027 15:00", "Sat 2027-03-27 15:00"],
  ...["27 Mar 15:00", "March 27th, 3pm", "27. March 2027 15:00", "2027-03-27T14:00Z", "2027-03-27T09:00:00-05:00"],
])("reads %s", (typed) => {
  expect(read(typed)).toBe("2027-03-27 15:00 +01:00");
});

it.each([
  ["15:00", SPRING, "2027-03-23 15:00 +01:00"],
  ["4:00", SPRING, "2027-03-24 04:00 +01:00"],
  ["tomorrow 7am", SPRING, "2027-03-24 07:00 +01:00"],
  ["Tue 05:00", SPRING, "2027-03-23 05:00 +01:00"],
  ["Tue 04:13", SPRING, "2027-03-30 04:13 +02:00"],
  ["Sat", SPRING, "2027-03-27 00:00 +01:00"],
  ["Sat 24:00", SPRING, "2027-03-28 00:00 +01:00"],
  ["Sun 15:00", SPRING, "2027-03-28 15:00 +02:00"],
  ["Sun 02:30", AUTUMN, "2027-10-31 02:30 +02:00"],
  ["02:30", "2027-10-31T02:45+02:00", "2027-10-31 02:30 +01:00"],
  ["2 Jan", "2027-12-24T12:00Z", "2028-01-02 00:00 +01:00"],
  ["2027-04-22 05:13", SPRING, "2027-04-22 05:13 +02:00"],
])("takes %s, typed at %s, for %s", (typed, now, moment) => {
  expect(read(typed, now)).toBe(moment);
});

it("goes by the house's date, where that is not the date in UTC", () => {
  expect(read("tomorrow 08:00", "2027-03-23T20:00Z", "Pacific/Auckland")).toBe("2027-03-25 08:00 +13:00");
});

it.each([
  ...[
    "",
    "7",
    "7d",
    "01/04/2027",
    "10.04",
    "weekend",
    "next Sat",
    "Sat 25:00",
    "Sat 24:30",
    "2027-02-30",
    "Fri 27 Mar",
  ].map((typed) => [typed, "is not a clear time"]),
  ["today 04:00", "has passed. In the house it is Tue 2027-03-23 04:13 (Europe/Berlin)"],
  ["2026-03-27", "has passed"],
  ["Sun 02:30", "the clocks go forward"],
  ["2027-04-22 05:14", "at most 30 days"],
  ["22 Mar", "is Wed 2028-03-22 00:00, and"],
])("refuses %j", (typed, problem) => {
  expect(() => read(typed)).toThrow(problem);
});
