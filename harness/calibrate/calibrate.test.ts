import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { COLD, DAMP, mutant, mutantsFile } from "../../test/support/small-suite.ts";
import { isCalibrated, recordCalibration, withdrawCalibration } from "../grade/calibrated.ts";
import { fileIn, treeOf } from "../ledger/tree.ts";
import { checkResultOf } from "./check-result.ts";
import { outcomeOf, problemsOf, scoreOf, statusOf } from "./findings.ts";
import { matrixOf } from "./matrix.ts";
import { readSealed, readVisible, selectMutants } from "./mutants.ts";
import { applyEdits, mutationOf } from "./mutate.ts";
import { isFound } from "./reviewer.ts";
import { splitSealed } from "./sealed.ts";

describe("a mutation", () => {
  const reference = treeOf({ f: "one two two aaa", crlf: "a\r\nb\r\n" });
  const edit = (find, replace, file = "f") => ({ file, find, replace });

  it.each([
    [[edit("three", "x")], '"three" is not in f'],
    [[edit("two", "x")], "more than once"],
    [[edit("aa", "x")], "more than once"],
    [[edit("one", "x", "../f")], "has no file ../f"],
    [[edit("one", "one")], "digest unchanged"],
    [[edit("one", "six"), edit("six", "one")], "digest unchanged"],
  ])("is invalid with %j", (edits, reason) => {
    expect(applyEdits(edits, reference)).toEqual({ kind: "invalid", reason: expect.stringContaining(reason) });
  });

  it("is literal, follows the file's line ends, and leaves the reference alone", () => {
    const mutation = applyEdits([edit("one", "$&"), edit("a\nb", "b\na", "crlf")], reference);
    const texts = (tree) => ["f", "crlf"].map((path) => String(fileIn(tree, path)));
    expect(mutation.kind === "applied" && texts(mutation.tree)).toEqual(["$& two two aaa", "b\r\na\r\n"]);
    expect(texts(reference)).toEqual(["one two two aaa", "a\r\nb\r\n"]);
  });

  it("names only checks and clauses that exist", () => {
    const suite = { checks: [{ id: "cold-is-refused" }], clauses: [{ id: "A2", criteria: [] }] } as never;
    expect(mutationOf(DAMP as never, reference, suite)).toMatchObject({ reason: expect.stringContaining("no check") });
    expect(mutationOf(COLD as never, reference, suite)).toMatchObject({ reason: expect.stringContaining("names A1") });
  });

  const [first, second] = [edit("one", "six"), edit("aaa", "b")];
  it.each([
    ["renamed", [first, second], true],
    ["reordered", [second, first], true],
    ["with other white space", [edit("one\n", " s ix"), second], true],
    ["quoting more context", [edit("one two", "six two"), second], true],
    ["with another replacement", [edit("one", "ten"), second], false],
  ])("a sealed copy, %s, is spent or not", (_name, edits, spent) => {
    const set = splitSealed(
      [{ id: "new", edits }] as never,
      [{ id: "old", edits: [first, second] }] as never,
      reference,
    );
    expect([set.spent.length, set.unspent.length]).toEqual(spent ? [1, 0] : [0, 1]);
  });
});

describe("the mutants' files", () => {
  it.each([
    [{}, "holds no mutant"],
    [{ "mutants/a.yaml": mutantsFile(COLD), "mutants/b.yaml": mutantsFile(COLD) }, "takes-cold is also in a.yaml"],
    [{ "mutants/a.yaml": mutantsFile({ ...COLD, targets: [] }) }, "mutants[0].targets: must name a check"],
    [{ "mutants/a.yaml": "version: 2\nmutants: []" }, "needs a newer harness"],
  ])("are refused when wrong: %#", (files, message) => {
    expect(() => readVisible(folderWith(files))).toThrow(message);
  });

  it("are read apart, and a sealed mutant may name no check", () => {
    const folder = folderWith({ "mutants/a.yaml": mutantsFile(COLD), "mutants/sealed/s.yaml": mutantsFile(DAMP) });
    expect(readVisible(folder)).toEqual([COLD]);
    expect(() => readSealed(folder)).toThrow("targets: unknown key");
  });

  it("are chosen by id, target or clause", () => {
    const chosen = (name) => selectMutants([COLD, DAMP] as never, [name]);
    expect([chosen("takes-cold"), chosen("damp-is-refused"), chosen("A1")]).toEqual([[COLD], [DAMP], [COLD, DAMP]]);
    expect(() => chosen("takes-colt")).toThrow('Did you mean "takes-cold"?');
  });
});

describe("runs", () => {
  const runs = (words) =>
    words
      .split(" ")
      .map((word) => (["pass", "error"].includes(word) ? { outcome: word } : { outcome: "fail", failure: word }));

  it.each([
    ["assertion assertion", "catch"],
    ["safety pass assertion", "catch"],
    ["assertion pass pass", "pass"],
    ["assertion error error", "undecided"],
    ["assertion pass error", "undecided"],
    ["assertion start pass", "undecided"],
    ["start start", "other-failure"],
    ["limit assertion limit", "other-failure"],
    ["docs docs", "other-failure"],
  ])("%s show: %s", (words, result) => {
    expect(checkResultOf("c", runs(words), true).result).toBe(result);
  });

  it("earn no catch for a body that ran to its end", () => {
    expect(checkResultOf("c", runs("safety safety"), false).result).toBe("other-failure");
  });
});

describe("findings", () => {
  const shown = (results) => Object.entries(results).map(([check, result]) => ({ check, result })) as never[];
  const mutantResult = (targets, results, obstacle?) =>
    ({ mutant: mutant("m", "", "", targets), results: shown(results), obstacle }) as never;
  const both = mutantResult(["a", "b"], { a: "catch", b: "catch" });
  const good = {
    reference: shown({ a: "pass", b: "pass" }),
    corpus: [],
    variants: [],
    controls: [],
    visible: [both],
    mustCatch: ["a", "b"],
  };
  const invalid = mutantResult(["a"], { a: "catch" }, { outcome: "invalid", reason: "" });

  it.each([
    ["all is well", {}, "proven"],
    ["the reference fails", { reference: shown({ a: "pass", b: "catch" }) }, "failed"],
    ["the reference has no answer", { reference: shown({ a: "pass", b: "undecided" }) }, "undecided"],
    ["the reference fails a scenario", { corpus: shown({ s: "catch" }) }, "failed"],
    ["a variant passes", { variants: [{ name: "v", results: shown({ a: "pass" }) }] }, "proven"],
    ["a variant fails", { variants: [{ name: "v", results: shown({ a: "other-failure" }) }] }, "failed"],
    ["a variant has no answer", { variants: [{ name: "v", results: shown({ a: "undecided" }) }] }, "undecided"],
    ["a control passes", { controls: [{ name: "c", results: shown({ a: "pass" }) }] }, "failed"],
    ["a control has no answer", { controls: [{ name: "c", results: shown({ a: "undecided" }) }] }, "undecided"],
    ["one target hides behind another", { visible: [mutantResult(["a", "b"], { a: "catch", b: "pass" })] }, "failed"],
    ["a check catches only by the way", { visible: [mutantResult(["a"], { a: "catch", b: "catch" })] }, "failed"],
    ["only another check catches", { visible: [both, mutantResult(["a"], { a: "pass", b: "catch" })] }, "failed"],
    ["a mutant is invalid", { visible: [both, invalid] }, "failed"],
    ["a target has no answer", { visible: [mutantResult(["a", "b"], { a: "catch", b: "undecided" })] }, "undecided"],
  ])("when %s", (_name, change, standing) => {
    expect(statusOf(problemsOf({ ...good, ...change }))).toBe(standing);
  });

  it("never let an invalid or undecided mutant raise the score", () => {
    const all = [both, invalid, mutantResult(["a"], { a: "undecided" }), mutantResult(["a"], { a: "other-failure" })];
    expect(all.map(outcomeOf)).toEqual(["caught", "invalid", "undecided", "survived"]);
    expect(scoreOf(all)).toEqual({ total: 4, caught: 1, invalid: 1, undecided: 1 });
  });

  it("make a matrix", () => {
    const all = [
      mutantResult(["a"], { a: "catch", b: "other-failure" }),
      mutantResult(["b"], { a: "catch", b: "catch" }),
      invalid,
    ];
    expect(matrixOf(all, ["a", "b"])).toMatchObject({
      rows: [
        { targets: ["a"], collateral: ["b"] },
        { targets: ["b"], collateral: ["a"] },
      ],
      nothingOfTheirOwn: ["b"],
    });
  });
});

it.each([
  [{}, true],
  [{ clauses: ["B2", "B1.AC2"] }, true],
  [{ clauses: ["B10"] }, false],
  [{ severity: "medium" }, false],
  [{ by: "harness" }, false],
])("a finding that differs by %j finds the fault: %s", (change, found) => {
  const finding = { severity: "high", by: "reviewer", clauses: ["B1"], ...change };
  expect(isFound({ clauses: ["B1"] }, [finding as never])).toBe(found);
});

describe("the record", () => {
  const counts = { checks: 1, mutants: 1 };

  it("is left untouched if unchanged, and is withdrawn only for its own digest", () => {
    const checks = { checksFolder: folderWith(), checksDigest: "a".repeat(64) };
    const others = { ...checks, checksDigest: "b".repeat(64) };
    const file = join(checks.checksFolder, "calibration.json");
    recordCalibration(checks, counts);
    const [{ ino }, text] = [statSync(file), readFileSync(file, "utf8")];
    recordCalibration(checks, counts);
    withdrawCalibration(others);
    expect([statSync(file).ino, readFileSync(file, "utf8")]).toEqual([ino, text]);
    expect([isCalibrated(checks), isCalibrated(others)]).toEqual([true, false]);
    withdrawCalibration(checks);
    expect(existsSync(file)).toBe(false);
  });

  it("says what to do if it cannot be written", () => {
    const checksFolder = folderWith();
    mkdirSync(join(checksFolder, "calibration.json"));
    expect(recordCalibration({ checksFolder, checksDigest: "a" }, counts)).toMatch(/uncalibrated.*Copy the checks/);
  });
});
