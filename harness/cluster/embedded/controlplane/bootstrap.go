//go:build linux

package controlplane

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	rbacrest "k8s.io/kubernetes/pkg/registry/rbac/rest"
	schedulingrest "k8s.io/kubernetes/pkg/registry/scheduling/rest"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy"
)

// replacedHooks are those that bootstrap stands in for. Each sleeps for a second before it starts.
var replacedHooks = []string{rbacrest.PostStartHookName, schedulingrest.PostStartHookName}

// bootstrap creates the default roles and priority classes. It leaves out the roles of Kubernetes' own controllers, which run as the administrator here.
func (c *cluster) bootstrap(ctx context.Context) error {
	rbac := c.clients.kube.RbacV1()
	for _, role := range bootstrappolicy.ClusterRoles() {
		if _, err := rbac.ClusterRoles().Create(ctx, &role, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("create the role %s: %w", role.Name, err)
		}
	}
	for _, binding := range bootstrappolicy.ClusterRoleBindings() {
		if _, err := rbac.ClusterRoleBindings().Create(ctx, &binding, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("create the binding %s: %w", binding.Name, err)
		}
	}
	for _, class := range scheduling.SystemPriorityClasses() {
		if _, err := c.clients.kube.SchedulingV1().PriorityClasses().Create(ctx, class, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("create the priority class %s: %w", class.Name, err)
		}
	}
	return nil
}
