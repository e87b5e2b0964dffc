fault: A workflow that ends as Error expires by secondsAfterFailure.
rule: TTL-03
edits:
  - in: engine/internal/core/cleanup
    replace: |
      case api.Failed: seconds =
    with: |
      case api.Failed, api.Error:
        seconds =
