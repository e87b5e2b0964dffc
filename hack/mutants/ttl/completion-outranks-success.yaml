fault: secondsAfterCompletion overrides secondsAfterSuccess.
rule: TTL-02
edits:
  - in: engine/internal/core/cleanup
    replace: cmp.Or(strategy.SecondsAfterSuccess, seconds)
    with: cmp.Or(seconds, strategy.SecondsAfterSuccess)
