fault: An exit code of 0 is left out of the outputs, as a zero value.
rule: NODE-12
edits:
  - in: engine/internal/core
    replace: |
      node.Outputs = &api.Outputs{ExitCode: new(strconv.Itoa(int(state.Main.ExitCode)))}
    with: |
      if node.Outputs = new(api.Outputs); state.Main.ExitCode != 0 {
        node.Outputs.ExitCode = new(strconv.Itoa(int(state.Main.ExitCode)))
      }
