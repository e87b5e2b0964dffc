fault: A claim is struck from the status as its deletion is first asked for.
rule: VOLUME-10
scenarios: [volumes/claim-delete-fails, volumes/restart-before-claim-delete]
embedded: true
edits:
  - in: engine/internal/core/volumes
    replace: |-
      UID: existing.GetUID()}) return false
    with: |-
      UID: existing.GetUID()}); return true
