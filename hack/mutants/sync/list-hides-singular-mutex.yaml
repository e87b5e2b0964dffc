fault: A singular mutex counts only if there is no list.
rule: SYNC-14
scenarios: [sync/singular-mutex]
edits:
  - in: engine/internal/api
    replace: if s.Mutex != (Mutex{}) {
    with: if s.Mutex != (Mutex{}) && s.Mutexes == nil {
