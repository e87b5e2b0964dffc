//go:build linux

package controlplane

import (
	"context"
	"slices"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
)

// shortcuts is an admission plugin that spares the API server work which only a larger cluster needs.
type shortcuts struct{}

func (shortcuts) Handles(operation admission.Operation) bool {
	return operation == admission.Create || operation == admission.Update
}

func (shortcuts) Admit(_ context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	if object, err := meta.Accessor(a.GetObject()); err == nil && a.GetOperation() == admission.Create {
		trackOnlyIfApplied(object)
	}
	if definition, isDefinition := a.GetObject().(*apiextensions.CustomResourceDefinition); isDefinition {
		backdate(definition)
	}
	return nil
}

// trackOnlyIfApplied drops the managedFields of a new object. The API server then starts them at its first
// server-side apply. They would be a third of each pod, and of the cost of each write.
func trackOnlyIfApplied(object metav1.Object) {
	isApply := func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Operation == metav1.ManagedFieldsOperationApply
	}
	if !slices.ContainsFunc(object.GetManagedFields(), isApply) {
		object.SetManagedFields(nil)
	}
}

// backdate makes a CRD look older. For one that is new the API server holds each creation back for
// 2 s, so that its peers can catch up, and this one has no peers.
func backdate(definition *apiextensions.CustomResourceDefinition) {
	const age = 3 * time.Second
	if established := apiextensions.FindCRDCondition(definition, apiextensions.Established); established != nil && time.Since(established.LastTransitionTime.Time) < age {
		established.LastTransitionTime = metav1.NewTime(time.Now().Add(-age))
	}
}
