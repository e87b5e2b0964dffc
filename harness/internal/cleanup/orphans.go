package cleanup

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

var (
	workflowKind = schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: "workflows"}
	podKind      = corev1.SchemeGroupVersion.WithResource("pods")
)

// orphans are the deleted objects that wait for an engine which is removed with them, and so would wait for ever.
// A run that installed no engine has no namespace and no CRD, and so no orphans.
type orphans struct {
	// namespaces says of each that a run made whether it is going. Of one that is kept, only a run's objects count.
	namespaces map[string]bool
	// kinds says of each whether its CRD is going.
	kinds map[schema.GroupVersionResource]bool
}

// orphansOf takes all objects of some runs, and those of them that are being deleted.
func orphansOf(all, going []object) orphans {
	o := orphans{map[string]bool{}, map[schema.GroupVersionResource]bool{}}
	if slices.ContainsFunc(all, object.isNamespace) {
		// A chart's hook may have made the CRD, which is then not the run's.
		o.kinds[workflowKind], o.kinds[podKind] = false, false
	}
	for i, each := range slices.Concat(all, going) {
		if isGoing := i >= len(all); each.isNamespace() {
			o.namespaces[each.GetName()] = isGoing
		} else if each.isCRD() {
			o.kinds[kindOf(each)] = isGoing
		}
	}
	return o
}

func (o orphans) includes(each object) bool {
	isGoing, isOurs := o.namespaces[each.GetNamespace()]
	return each.GetDeletionTimestamp() != nil && (o.kinds[each.kind] || isGoing || isOurs && each.run() != "")
}

// free takes the engine's finalizers off the orphans. If a request fails, the wait for their namespace or CRD says what stays.
func (f *finder) free(ctx context.Context, o orphans) {
	for kind := range o.kinds {
		var options metav1.ListOptions
		if kind == podKind {
			options.LabelSelector = "workflows.argoproj.io/workflow"
		}
		list, err := f.dynamic.Resource(kind).List(ctx, options)
		if err != nil {
			continue
		}
		for _, item := range list.Items {
			// A pod may also be held by a controller of the cluster's, which is still there.
			kept := slices.DeleteFunc(item.GetFinalizers(), func(name string) bool { return kind != podKind || strings.Contains(name, "argoproj.io/") })
			if each := (object{&item, kind}); o.includes(each) && len(kept) < len(item.GetFinalizers()) {
				patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"finalizers": kept, "resourceVersion": item.GetResourceVersion()}})
				_, _ = f.resourceOf(each).Patch(ctx, item.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
			}
		}
	}
}
