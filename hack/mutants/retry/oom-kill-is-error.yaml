fault: A kill at the memory limit is taken for an Error of the infrastructure, and its exit code is lost.
rule: RETRY-14
edits:
  - in: engine/internal/pods
    replace: if c.Name == api.MainContainer { state.Main = ended }
    with: |
      if ended.Reason == "OOMKilled" {
        return State{Phase: api.Error, Message: ended.Reason}
      }
      if c.Name == api.MainContainer {
        state.Main = ended
      }
