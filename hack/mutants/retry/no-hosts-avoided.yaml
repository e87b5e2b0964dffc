fault: A new attempt's pod does not avoid the hosts on which earlier attempts failed.
rule: RETRY-28
edits:
  - in: engine/internal/core/retry
    replace: return slices.Compact(hosts)
    with: return nil
