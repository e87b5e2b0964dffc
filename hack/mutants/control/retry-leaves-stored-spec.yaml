fault: The edits of a manual retry, such as its parameters, do not reach the stored spec of a workflowTemplateRef.
rule: CONTROL-11
edits:
  - in: engine/internal/action
    replace: wf.Status.StoredSpec, err = edit(wf.Status.StoredSpec)
    with: ""
