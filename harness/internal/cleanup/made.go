package cleanup

import (
	"context"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// playToken matches the random word that ends the name of all that a play creates.
var playToken = regexp.MustCompile(`-([bcdfghjklmnpqrstvwxz]{7})$`)

// madeFor lists the ConfigMaps that an engine made for the plays of some Workflows, as by a resource template. They have neither
// our label nor an owner. So they are known as a play knows them, by its word in their names, and are no older than its Workflow.
func (f *finder) madeFor(ctx context.Context, objects []object) (made []object, _ error) {
	kind := corev1.SchemeGroupVersion.WithResource("configmaps")
	began := map[string]metav1.Time{}
	for _, o := range objects {
		if match := playToken.FindStringSubmatch(o.GetName()); match != nil && o.kind.Resource == "workflows" && o.GetNamespace() == f.home {
			if first, created := began[match[1]], o.GetCreationTimestamp(); first.IsZero() || created.Before(&first) {
				began[match[1]] = created
			}
		}
	}
	if len(began) == 0 {
		return nil, nil
	}
	list, err := f.dynamic.Resource(kind).Namespace(f.home).List(ctx, metav1.ListOptions{LabelSelector: "!" + RunLabel})
	if apierrors.IsForbidden(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, item := range list.Items {
		isOfPlay := func(word string) bool {
			first, isToken := began[word]
			return isToken && !item.GetCreationTimestamp().Time.Before(first.Time)
		}
		if len(item.GetOwnerReferences()) == 0 && slices.ContainsFunc(strings.Split(item.GetName(), "-"), isOfPlay) {
			made = append(made, object{&item, kind})
		}
	}
	return made, nil
}
