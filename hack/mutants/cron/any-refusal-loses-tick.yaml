fault: A tick is given up at the first error in creating its workflow.
rule: CRON-11
scenarios: [cron/creation-refused-once]
embedded: true
edits:
  - in: engine/internal/commit
    replace: 'errors.Is(err, ErrUnstorable) && in.Refusal == nil'
    with: '(err != nil || errors.Is(err, ErrUnstorable)) && in.Refusal == nil'
