fault: A container template may have parallelism.
rule: INVALID-06
scenarios: [invalid/parallelism-on-container]
edits:
  - in: engine/internal/validate
    replace: |
      case isLeaf && t.Parallelism != nil:
    with: |
      case isLeaf && t.MostChildren() < 0:
