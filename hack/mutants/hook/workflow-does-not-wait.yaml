fault: The workflow ends while one of its hooks still runs.
rule: HOOK-14
edits:
  - in: engine/internal/core/hooks
    replace: settled, err = settled && done, cmp.Or(err, hookErr)
    with: settled, err = settled && (done || s.isRoot), cmp.Or(err, hookErr)
