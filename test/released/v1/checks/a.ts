import { check } from "heating-harness/checks";

check("it-says-hello", ["A1"], { needs: ["validate"], verification: "It greets" }, async ({ commands }) => {
  await commands.validateReports("anything", ["hello"]);
});

check("a-warm-room-is-not-heated", ["A2"], async ({ bathroom }) => {
  await bathroom.sensor.reports(25);
  await bathroom.relay.staysOff();
});
