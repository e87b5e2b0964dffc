fault: A workflow succeeds although its exit handler failed.
rule: HOOK-11
edits:
  - in: engine/internal/core
    replace: |
      case handler != nil && handler.Phase.Unsuccessful():
    with: |
      case handler != nil && handler.Phase == api.Error:
