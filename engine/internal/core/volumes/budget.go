package volumes

import (
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

func (k Keeper) budgetRef() objects.Ref {
	return objects.Ref{APIVersion: "policy/v1", Kind: "PodDisruptionBudget", Name: k.Workflow.Name}
}

// provideBudget reads the budget in every pass, as the status has no place to record it.
func (k Keeper) provideBudget(written *policyv1.PodDisruptionBudgetSpec, scope *vars.Scope) (*Wait, error) {
	if written == nil {
		return nil, nil
	}
	spec, err := vars.SubstituteIn(scope, *written)
	if err != nil {
		return nil, err
	}
	if spec.Selector == nil {
		spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{api.LabelWorkflow: k.Workflow.Name}}
	}
	ref := k.budgetRef()
	return k.ensure(ref, policyv1.PodDisruptionBudget{
		TypeMeta: metav1.TypeMeta{APIVersion: ref.APIVersion, Kind: ref.Kind}, ObjectMeta: k.metadata(ref.Name, metav1.ObjectMeta{}), Spec: spec,
	})
}

func (k Keeper) releaseBudget() { k.remove(k.budgetRef()) }
