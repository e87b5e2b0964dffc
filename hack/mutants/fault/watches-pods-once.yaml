fault: The watch of pods is not opened again when it ends.
rule: FAULT-08
scenarios:
  - faults/pod-watch-is-cut
  - faults/pod-watch-expires
embedded: true
edits:
  - in: engine/internal/controller
    replace: '"k8s.io/client-go/metadata/metadatainformer"'
    with: |
      "k8s.io/client-go/metadata/metadatainformer"
      "k8s.io/apimachinery/pkg/watch"
  - in: engine/internal/controller
    replace: 'c.pods = cache.NewSharedIndexInformer(source,'
    with: |
      open, opened := source.WatchFuncWithContext, 0
      source.WatchFuncWithContext = func(ctx context.Context, o metav1.ListOptions) (watch.Interface, error) {
        if opened++; opened > 1 {
          <-ctx.Done()
        }
        return open(ctx, o)
      }
      c.pods = cache.NewSharedIndexInformer(source,
