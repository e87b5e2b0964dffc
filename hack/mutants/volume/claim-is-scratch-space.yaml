fault: Each pod gets an empty folder in place of the claim.
rule: VOLUME-01
scenarios: [volumes/files-pass-between-steps, volumes/attempts-share-the-claim]
edits:
  - in: engine/internal/pods
    replace: |-
      append(slices.Clip(settings.Volumes), claim)
    with: |-
      append(slices.Clip(settings.Volumes), corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
