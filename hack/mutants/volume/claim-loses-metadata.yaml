fault: A claim lacks its template's labels and annotations.
rule: VOLUME-01
scenarios: [volumes/claim-follows-its-template]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      k.metadata(ref.Name, template.ObjectMeta)
    with: |-
      k.metadata(ref.Name, metav1.ObjectMeta{})
