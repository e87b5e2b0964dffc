package live

import (
	"context"
	"fmt"
	"slices"

	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/scenario"
)

// lacksForClaims names what a scenario about claims cannot have here, or returns "".
func (n *Namespace) lacksForClaims(ctx context.Context, s *scenario.Scenario) (string, error) {
	if s.LimitsClaims() && n.pool == nil {
		return n.withOwnController("a namespace for its quota"), nil
	}
	if !slices.Contains(s.Observed(), schema.GroupKind{Kind: "PersistentVolumeClaim"}) {
		return "", nil
	}
	classes, err := n.clients.StorageV1().StorageClasses().List(ctx, metav1.ListOptions{})
	switch {
	case apierrors.IsForbidden(err): // If there is none, a pod that is never scheduled will say so.
	case err != nil:
		return "", fmt.Errorf("list the storage classes: %w", err)
	case !slices.ContainsFunc(classes.Items, isDefaultClass):
		return "a default StorageClass", nil
	}
	return "", nil
}

func isDefaultClass(class storagev1.StorageClass) bool {
	return class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" ||
		class.Annotations["storageclass.beta.kubernetes.io/is-default-class"] == "true"
}
