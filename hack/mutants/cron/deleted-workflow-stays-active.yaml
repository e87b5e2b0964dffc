fault: A workflow that is deleted while it runs stays active for ever.
rule: CRON-06
scenarios: [cron/forbid-after-deletion]
edits:
  - in: engine/internal/cron
    replace: 'uncounted = slices.DeleteFunc(slices.Clone(uncounted), isIt) }'
    with: |
      if i < len(p.workflows) || wf.Status.Phase.Finished() {
          uncounted = slices.DeleteFunc(slices.Clone(uncounted), isIt)
        }
      }
      for _, ref := range uncounted {
        p.active = append(p.active, &api.Workflow{ObjectMeta: metav1.ObjectMeta{Name: ref.Name}})
        status.Active = append(status.Active, ref)
      }
