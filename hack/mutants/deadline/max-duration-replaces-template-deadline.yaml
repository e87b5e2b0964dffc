fault: An attempt that maxDuration limits is free of its template's activeDeadlineSeconds.
rule: DEADLINE-04
scenarios: [deadlines/template-deadline-per-attempt]
edits:
  - in: engine/internal/core/deadlines
    replace: if !pod.Cutoff.IsZero() {
    with: if !pod.Cutoff.IsZero() { own = Limit{}
