fault: Any claim of the right name is taken for the workflow's own.
rule: VOLUME-06
scenarios: [volumes/foreign-claim-is-left-alone]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      case !k.owns(existing):
    with: |-
      case existing.GetName() == "":
