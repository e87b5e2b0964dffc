fault: With both onExit and hooks.exit, the latter runs.
rule: HOOK-10
scenarios: [hooks/on-exit-outranks-exit-hook]
edits:
  - in: engine/internal/core/hooks
    replace: if s.onExit != "" {
    with: if s.onExit != "" && !ok {
