import { check } from "heating-harness/checks";
import { ALL_DAY } from "./support.ts";

/** A minute passes in a second and a half. */
const RATE = 40;

function inBerlin(reaches: string, schedules: Record<string, object[]>) {
  const zones = Object.fromEntries(Object.entries(schedules).map(([name, schedule]) => [name, { schedule }]));
  return { clock: { reaches, rate: RATE }, config: { timezone: "Europe/Berlin", zones }, expectedSeconds: 4 };
}

check(
  "slot-starts-and-ends-on-its-days",
  ["D2", "D2.AC1"],
  {
    verification: "A slot of the schedule starts and ends on time, in the house's time zone.",
    ...inBerlin("2027-01-13T07:00+01:00", {
      bathroom: [{ days: ["wed"], from: "07:00", to: "07:01", target: 23 }],
      kitchen: [{ days: ["mon", "tue", "thu", "fri", "sat", "sun"], from: "07:00", to: "07:01", target: 23 }],
      bedroom: [
        { ...ALL_DAY, target: 24 },
        { from: "07:00", to: "08:00", target: 16 },
      ],
    }),
  },
  async ({ bathroom, kitchen, bedroom, controller }) => {
    const [from, to] = [controller.momentOf("2027-01-13T07:00+01:00"), controller.momentOf("2027-01-13T07:01+01:00")];
    await bathroom.sensor.reports(21);
    await bathroom.shows({ target: 23 }, { at: from });
    await bathroom.heats();
    await bedroom.shows({ target: 16 }, { at: from });
    await bathroom.shows({ target: 20 }, { at: to });
    await bathroom.stopsHeating();
    kitchen.neverShowed({ target: 23 });
  },
);

check(
  "slot-runs-from-sunday-into-monday",
  ["D2.AC2", "D2.AC3"],
  {
    coveredByCorpus: true,
    ...inBerlin("2027-01-18T00:00+01:00", {
      bathroom: [{ days: ["sun"], from: "22:00", to: "00:01", target: 23 }],
      kitchen: [{ days: ["mon"], from: "22:00", to: "02:00", target: 23 }],
    }),
  },
  async ({ bathroom, kitchen, controller }) => {
    const to = controller.momentOf("2027-01-18T00:01+01:00");
    await bathroom.shows({ target: 23 });
    await bathroom.shows({ target: 20 }, { at: to });
    kitchen.neverShowed({ target: 23 });
  },
);

check(
  "slot-keeps-local-time-on-clock-change-days",
  ["D3.AC1"],
  inBerlin("2027-03-28T07:00+02:00", {
    bathroom: [{ from: "07:00", to: "07:30", target: 23 }],
    kitchen: [{ days: ["sun"], from: "22:00", to: "00:01", target: 23 }],
  }),
  async ({ bathroom, kitchen, controller }) => {
    await bathroom.shows({ target: 23 }, { at: controller.momentOf("2027-03-28T07:00+02:00") });
    await controller.isKilled();
    await controller.starts({ clock: { reaches: "2027-10-31T07:00+01:00", rate: RATE } });
    await bathroom.shows({ target: 23 }, { at: controller.momentOf("2027-10-31T07:00+01:00") });
    // The day before this midnight had 23 hours.
    await controller.isKilled();
    await controller.starts({ clock: { reaches: "2027-03-29T00:00+02:00", rate: RATE } });
    await kitchen.shows({ target: 23 });
    await kitchen.shows({ target: 20 }, { at: controller.momentOf("2027-03-29T00:01+02:00") });
  },
);

check(
  "slot-in-the-skipped-hour-starts-at-the-jump",
  ["D3.AC2"],
  {
    coveredByCorpus: true,
    ...inBerlin("2027-03-28T01:00Z", { bathroom: [{ from: "02:30", to: "04:00", target: 23 }] }),
  },
  async ({ bathroom, controller }) => {
    await bathroom.sensor.reports(21);
    await bathroom.shows({ target: 23 }, { at: controller.momentOf("2027-03-28T01:00Z") });
    await bathroom.heats();
  },
);

check(
  "slot-in-the-repeated-hour-happens-twice",
  ["D3"],
  inBerlin("2027-10-31T01:00Z", { bathroom: [{ from: "02:00", to: "02:30", target: 23 }] }),
  async ({ bathroom, controller }) => {
    await bathroom.sensor.reports(21);
    await bathroom.shows({ target: 23 }, { at: controller.momentOf("2027-10-31T01:00Z") });
    await bathroom.heats();
  },
);
