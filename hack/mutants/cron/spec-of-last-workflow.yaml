fault: A tick copies the spec of the last workflow, with the template as that one stored it.
rule: CRON-18
scenarios:
  - cron/edit-reaches-next-workflow
  - cron/template-edit-reaches-next-workflow
edits:
  - in: engine/internal/cron
    replace: 'metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelCronWorkflow, p.cron.Name)'
    with: |
      for _, last := range p.workflows {
        wf.Spec, wf.Status.StoredSpec = last.Spec, last.Status.StoredSpec
      }
      metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelCronWorkflow, p.cron.Name)
