import type { FeatureCalibration } from "../../calibrate/features.ts";
import { checksWith, outcomeOf, scoreOf } from "../../calibrate/findings.ts";
import { oneLine, plural } from "../../text.ts";
import { lines } from "./layout.ts";

const MARKS = { proven: "✓", failed: "✗", undecided: "?" } as const;

export function featureCalibrationJson(calibration: FeatureCalibration): object {
  const { feature, only, status, problems, reference, mutants, catchNothing } = calibration;
  return {
    name: feature.name,
    standing: status,
    partial: only !== undefined,
    checksDigest: feature.checksDigest,
    reference,
    mutants: mutants.map((tried) => ({ id: tried.mutant.id, outcome: outcomeOf(tried), targets: tried.results })),
    catchNothing,
    problems,
  };
}

export function featureCalibrationText(calibration: FeatureCalibration): string {
  const { feature, only, status, problems, reference, mutants, catchNothing } = calibration;
  const { caught, total } = scoreOf(mutants);
  const passed = `${checksWith("pass", reference).length} of ${plural(reference.length, "check")}`;
  const unrecorded = only ? " Only some were tried, so nothing is recorded." : "";
  return lines(
    `${MARKS[status]} ${feature.name}: the reference passes ${passed}, which catch ${caught} of ${plural(total, "mutant")}.${unrecorded}`,
    ...problems.map(({ kind, text }) => `  ${MARKS[kind]} ${oneLine(text, 400)}`),
    status === "proven" && catchNothing.length > 0 && `  ! No mutant is caught by: ${catchNothing.join(", ")}.`,
  );
}
