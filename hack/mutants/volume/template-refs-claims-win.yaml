fault: The claims of a workflowTemplateRef replace the workflow's own.
rule: VOLUME-09
scenarios: [volumes/own-claims-replace-template-refs]
edits:
  - in: engine/internal/library
    replace: |-
      merged, err := overlay(&referenced, &own)
    with: |-
      own.VolumeClaimTemplates = nil; merged, err := overlay(&referenced, &own)
