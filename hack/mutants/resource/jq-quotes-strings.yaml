fault: "`jqFilter` gives a string with its quotes."
rule: RESOURCE-02
scenarios: [resources/create-and-read]
edits:
  - in: engine/internal/task/resource
    replace: text.WriteString(value + "\n")
    with: fmt.Fprintf(&text, "%q\n", value)
