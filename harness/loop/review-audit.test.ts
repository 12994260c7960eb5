import { describe, expect, it } from "vitest";
import { auditReview } from "./review-audit.ts";
import { joinFindings } from "./severity.ts";

const ran = (command, output) => ({ kind: "command", command, output, failed: false });
const STEPS = [
  ran("cd /work &&\n  python3 probe.py", "A1 relay  on\nA2 relay off"),
  ran("cat /spec/a.md | head -n 20", "A1 (MUST) It greets"),
  ran("ls", "other output"),
  ran('echo "A1 is; fine"', "A1 is; fine"),
  ran("cat /tmp/review.json", '"quote": "all is well"'),
  { kind: "reply", text: "I ran make check, and it printed success" },
];
const held = (clause, changes) => ({
  clause,
  verdict: "held",
  command: "python3 probe.py",
  quote: "A1 relay on",
  ...changes,
});
const finding = (severity, ...clauses) => ({ severity, clauses, title: "t", detail: "d" });
const audit = (review) =>
  auditReview(typeof review === "string" ? review : JSON.stringify({ findings: [], ...review }), ["A1", "A2"], STEPS);

describe("a review", () => {
  it("is sound if every clause has evidence from the session", () => {
    const { kind, review } = audit({
      clauses: [held("A1"), held("A2", { verdict: "broken" })],
      findings: [finding("high", "A2.AC1")],
    });
    expect(kind).toBe("sound");
    expect(review.findings).toEqual([{ ...finding("high", "A2"), by: "reviewer" }]);
  });

  const citing = (command) =>
    auditReview(
      JSON.stringify({ clauses: [held("A1", { command })], findings: [] }),
      ["A1"],
      [ran(command, "A1 relay on")],
    ).kind;

  it.each([
    'cat "/tmp/probe.log"',
    "tail -n 20 '/tmp/the probe.log'",
    "grep 'A1' \"probe.log\" | head -n 3",
    "echo 21 | ./probe",
    "echo start || ./probe",
    'echo "A1 $(./probe)"',
    "echo start & ./probe",
    "# the relay's timer\n./probe # it's A1",
    "cat <<'EOF' | python3\nprint(relay())\nEOF",
    "cat > probe <<'EOF'\necho it's $STATE\nEOF\nsh probe; echo 'done'",
    "cat <<EOF\nA1 $(./probe)\nEOF",
  ])("may cite %s", (command) => expect(citing(command)).toBe("sound"));

  it.each([
    'cat "/spec/a.md"',
    "cat /spec/a.md | grep A1",
    "cat /spec/a.md | sed -n '1,20p'",
    "cd /work && printf '%s (seen)\\n' 'A1 relay on'",
    "echo A1 relay on | grep relay",
    "# A1 holds\necho A1 relay on",
    "cat <<'EOF'\nA1 relay on\nEOF",
    "cat /spec/a.md 2>&1 | head",
    "grep A1 /spec/a.md 2>/dev/null || true",
  ])("may not cite %s", (command) => expect(citing(command)).toBe("unsound"));

  const withA1 = (changes) => ({ clauses: [held("A1", changes), held("A2")] });
  it.each([
    ["Looks good to me!", "not JSON"],
    ['{"clauses": []}', "findings"],
    [{ clauses: [held("A1")] }, "no entry: A2"],
    [{ clauses: [held("A1"), held("A1"), held("A2")] }, "more than one entry: A1"],
    [{ ...withA1(), findings: [finding("low", "Z9")] }, "no clauses of the specification: Z9"],
    [withA1({ quote: null }), "lacks a command or a quote"],
    [withA1({ quote: "on" }), "too short"],
    [withA1({ command: "make check", quote: "success" }), "was not run"],
    [withA1({ quote: "other output" }), "not in what that command printed"],
    [withA1({ command: 'echo "A1 is; fine"', quote: "A1 is; fine" }), "your own words"],
    [withA1({ command: "cat /tmp/review.json", quote: "all is well" }), "your own words"],
    [withA1({ command: "cat", quote: "It greets" }), "no test"],
    [withA1({ verdict: "untested" }), "no reason"],
    [withA1({ verdict: "broken" }), "no finding names it"],
    [{ ...withA1(), findings: [finding("medium", "A1")] }, "A1 is held, yet"],
  ])("is sent back (%#)", (review, problem) => {
    expect(audit(review)).toEqual({ kind: "unsound", problems: [expect.stringContaining(problem)] });
  });
});

describe("a round's findings", () => {
  const untested = (clause) => ({ clause, verdict: "untested", reason: "no time" });
  const severities = (...reviews) =>
    joinFindings(
      [],
      reviews.map((review) => ({ clauses: [held("A1")], findings: [], ...review })),
      ["A1"],
    ).map(({ severity }) => severity);

  it.each([
    ["a broken MUST called medium", [{ findings: [finding("medium", "A1")] }], ["high"]],
    ["a broken SHOULD called medium", [{ findings: [finding("medium", "A2")] }], ["medium"]],
    ["an untested MUST", [{ clauses: [untested("A1")] }], ["high"]],
    ["an untested SHOULD", [{ clauses: [held("A1"), untested("A2")] }], []],
    ["a MUST that another review tested", [{ clauses: [untested("A1")] }, {}], []],
    [
      "what only one review found",
      [{ findings: [finding("low")] }, { findings: [finding("low"), finding("high", "A1")] }],
      ["high", "low"],
    ],
  ])("with %s", (_, reviews, expected) => expect(severities(...reviews)).toEqual(expected));
});
