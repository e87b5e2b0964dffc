fault: A claim hides the workflow's volume of the same name.
rule: VOLUME-13
scenarios: [volumes/volume-hides-claim]
edits:
  - in: engine/internal/pods
    replace: |-
      for _, claim := range claims {
    with: |-
      for _, claim := range claims { settings.Volumes = slices.DeleteFunc(slices.Clone(settings.Volumes), func(v corev1.Volume) bool { return v.Name == claim.Name })
