fault: A claim that exists but is not in the status is refused, unless the controller remembers making it.
rule: VOLUME-10
scenarios: [volumes/restart-after-claim-create]
embedded: true
edits:
  - in: engine/internal/core/volumes
    replace: |-
      case !k.owns(existing):
    with: |-
      case !k.owns(existing) || ref.Kind == "PersistentVolumeClaim" && !isAsked(ref):
  - in: engine/internal/core/volumes
    replace: |-
      refusal := k.Objects.Ask(objects.Creation(ref, wanted))
    with: |-
      asked.Store(ref, true); refusal := k.Objects.Ask(objects.Creation(ref, wanted))
  - in: engine/internal/core/volumes
    replace: |-
      // graver prefers
    with: |-
      var asked sync.Map; func isAsked(ref objects.Ref) bool { _, is := asked.Load(ref); return is } // graver prefers
  - in: engine/internal/core/volumes
    replace: |-
      "cmp"
    with: |-
      "cmp"; "sync"
