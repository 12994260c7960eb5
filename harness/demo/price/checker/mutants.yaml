version: 1
mutants:
  - id: raises-a-low-target
    fault: A target below the floor is raised to it.
    clauses: [PP2]
    targets: [lowers]
    edits:
      - { file: src/core/price.ts, find: "Math.min(target, neverBelow)", replace: neverBelow }
  - id: ignores-the-hours
    fault: A high price lowers the targets all day.
    clauses: [PP2]
    targets: [ends]
    edits:
      - { file: src/core/price.ts, find: "!isHigh || !isActive(hours, time())", replace: "!isHigh" }
  - id: takes-any-reduction
    fault: A lower_by above 10 is accepted.
    clauses: [PP3]
    targets: [peak-price-configs]
    edits:
      - { file: src/config/price.ts, find: "kind.degrees(0.1, 10)", replace: "kind.degrees(0.1, 100)" }
