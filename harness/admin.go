package harness

import (
	"fmt"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/wfconform/wfconform/harness/target"
)

// checkGrants refuses to hand a user's cluster to the engine unasked. The target's chart must have been rendered.
func (o Options) checkGrants() error {
	if o.Cluster != Existing || !o.Install || o.AllowClusterAdmin {
		return nil
	}
	objects, err := o.Target.Manifests(o.Target.Sources(), target.Variables{"namespace": o.namespace()})
	if err != nil {
		return err
	}
	almighty := []string{"cluster-admin"}
	for _, object := range objects {
		if allowsAll(object) {
			almighty = append(almighty, object.GetName())
		}
	}
	for _, object := range objects {
		role, _, _ := unstructured.NestedStringMap(object.Object, "roleRef")
		if role["kind"] == "ClusterRole" && slices.Contains(almighty, role["name"]) {
			return fmt.Errorf("the target %s grants the rights of cluster-admin, by the %s %s: give --allow-cluster-admin if the engine may have them in this cluster, "+
				"or install it from a chart or manifests with a narrower role, or use --cluster kind", o.Target.Name, object.GetKind(), object.GetName())
		}
	}
	return nil
}

// allowsAll reports a ClusterRole that is cluster-admin by another name.
func allowsAll(object *unstructured.Unstructured) bool {
	var role rbacv1.ClusterRole
	if object.GetKind() != "ClusterRole" || runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &role) != nil {
		return false
	}
	return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
		return slices.Contains(rule.APIGroups, "*") && slices.Contains(rule.Resources, "*") && slices.Contains(rule.Verbs, "*")
	})
}
