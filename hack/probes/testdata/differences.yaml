# The reference engine's answers where they are not Argo's, under the kinds that docs/development/probes.md explains.
A defect with a rule:
  global/created-day-of-year: Succeeded "x"
  local/inline-input-named-as-parents: Succeeded "inner"
  loop/param-not-json-with-item-condition: Failed
A variable that never gets a value:
  global/steps-alone: Failed
  local/task-name-within-argument: Error
  sibling/earlier-step-of-group: invalid
  sibling/exit-code-of-looped-step: Failed
  sibling/exit-code-of-skipped: Failed
  sibling/host-of-suspend: Failed
  sibling/own-status: invalid
  sibling/result-by-parameter: Failed
  sibling/result-of-skipped: Failed
  sibling/step-unknown-in-expression: Failed
  sibling/unrelated-task-within-argument: invalid
A tag that is left as text:
  global/output-of-skipped-step: Failed
  global/unknown-in-expression: Failed
  global/unknown-in-expression-in-pod: Failed
  local/input-unknown-in-expression: Failed
  loop/field-missing-in-item-run-in-quotes: Failed
  loop/field-of-earlier-loop: invalid
An empty `withParam`:
  loop/param-empty-by-parameter: Failed
A fault that is found late:
  loop/index-of-list: invalid
  spec/exit-hook-input-missing: invalid
  step/on-exit-undefined: invalid
  task/depends-single-ampersand: invalid
  task/depends-unbalanced: invalid
  task/digit-first-as-dependency: invalid
  task/hook-without-expression: invalid
A fault that is passed over:
  spec/hook-template-undefined: invalid
  spec/idle-hook-template-undefined: invalid
  spec/retry-policy-unknown-unneeded: invalid
  spec/shutdown-unknown: invalid
  step/idle-hook-template-undefined: invalid
  step/second-inline-with-parallelism: invalid
An unknown field:
  template/misspelt-field: Error
