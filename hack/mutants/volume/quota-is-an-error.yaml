fault: A claim that a quota refuses ends the workflow.
rule: VOLUME-07
scenarios: [volumes/waits-for-quota, volumes/waits-for-second-claim]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      } else if refusal.Permanent {
    with: |-
      } else if refusal.Message != "" {
