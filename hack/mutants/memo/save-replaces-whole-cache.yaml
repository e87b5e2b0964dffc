fault: A save writes the cache's data whole, so the other keys are lost.
rule: MEMO-12
scenarios: [memoize/many-saves-at-once]
edits:
  - in: engine/internal/core/cache
    replace: |
      return objects.MergePatch(ref, map[string]map[string]string{"data": data})
    with: |
      write := objects.MergePatch(ref, []map[string]any{{"op": "replace", "path": "/data", "value": data}})
      write.PatchType = "application/json-patch+json"
      return write
