import type { Finding } from "../ledger/events.ts";
import type { Review } from "./review-audit.ts";

/** The MUST clauses that none of the reviews tested. */
export function untestedMusts(reviews: readonly Review[], musts: readonly string[]): string[] {
  const tested = reviews.flatMap(({ clauses }) => clauses).filter(({ verdict }) => verdict !== "untested");
  return musts.filter((id) => !tested.some(({ clause }) => clause === id));
}

/**
 * Joins a round's findings, the most severe first. A MUST is high, whatever a model called it, if it is broken, or if the
 * reviews were `asked` to test it and did not.
 */
export function joinFindings(
  own: readonly Finding[],
  reviews: readonly Review[],
  musts: readonly string[],
  asked: readonly string[] = musts,
): Finding[] {
  const reported = reviews
    .flatMap(({ findings }) => findings)
    .map((finding): Finding => {
      const understated = finding.severity !== "high" && finding.clauses.some((id) => musts.includes(id));
      return understated ? { ...finding, severity: "high", labelled: finding.severity } : finding;
    });
  const accounts = reviews.flatMap(({ clauses }) => clauses);
  const untested = untestedMusts(reviews, musts)
    .filter((id) => asked.includes(id))
    .map(
      (id): Finding => ({
        severity: "high",
        title: `${id} is a MUST, and the review could not test it`,
        detail: `The reviewer's reason: ${accounts.find(({ clause }) => clause === id)?.reason ?? "none"}`,
        clauses: [id],
        by: "harness",
      }),
    );
  const distinct = new Map([...own, ...reported, ...untested].map((finding) => [JSON.stringify(finding), finding]));
  const rank = ({ severity }: Finding): number => ["high", "medium", "low"].indexOf(severity);
  return [...distinct.values()].sort((a, b) => rank(a) - rank(b));
}
