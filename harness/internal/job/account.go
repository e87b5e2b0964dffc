package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/internal/live"
)

func (s Spec) account() string { return cmp.Or(s.Account, Name(s.Run.ID)) }

// grant makes the account of the shards, unless they are given one.
func (s Spec) grant(ctx context.Context, clients kubernetes.Interface) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestWithin)
	defer cancel()
	if s.Account != "" {
		// Without it the Job would never get a pod. The Role of a run may not look, so only its absence counts.
		if _, err := clients.CoreV1().ServiceAccounts(s.Namespace).Get(ctx, s.Account, metav1.GetOptions{}); apierrors.IsNotFound(err) {
			return fmt.Errorf("the namespace %s has no service account %q: `wfconform manifests` prints one", s.Namespace, s.Account)
		}
		return nil
	}
	_, err := clients.CoreV1().ServiceAccounts(s.Namespace).Create(ctx, &corev1.ServiceAccount{ObjectMeta: s.meta()}, metav1.CreateOptions{})
	if err == nil {
		err = s.bind(ctx, clients)
	}
	if apierrors.IsForbidden(err) && !s.IsAdmin {
		return fmt.Errorf("make the Job's account: %w\nWithout that right, name an account with --job-account, such as that of `wfconform manifests`", err)
	} else if err != nil {
		return fmt.Errorf("make the Job's account: %w", err)
	}
	return nil
}

func (s Spec) bind(ctx context.Context, clients kubernetes.Interface) error {
	rbac, subjects := clients.RbacV1(), []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: s.Namespace, Name: s.account()}}
	if s.IsAdmin {
		// A shard makes namespaces, grants the target's rights in them and runs pods as its controller. No narrower role would hold it back.
		role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "cluster-admin"}
		_, err := rbac.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{ObjectMeta: s.meta(), RoleRef: role, Subjects: subjects}, metav1.CreateOptions{})
		return err
	}
	rules, err := rulesOfRun()
	if err != nil {
		return err
	}
	if _, err := rbac.Roles(s.Namespace).Create(ctx, &rbacv1.Role{ObjectMeta: s.meta(), Rules: rules}, metav1.CreateOptions{}); err != nil {
		return err
	}
	role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: Name(s.Run.ID)}
	_, err = rbac.RoleBindings(s.Namespace).Create(ctx, &rbacv1.RoleBinding{ObjectMeta: s.meta(), RoleRef: role, Subjects: subjects}, metav1.CreateOptions{})
	return err
}

// rulesOfRun are those that `wfconform manifests` prints.
func rulesOfRun() ([]rbacv1.PolicyRule, error) {
	documents, err := format.Parse("role.yaml", []byte(live.Role))
	for _, document := range documents {
		if object, isMapping := document.Value().(map[string]any); isMapping && document.Kind() == "Role" {
			var role rbacv1.Role
			err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, &role)
			return role.Rules, err
		}
	}
	return nil, cmp.Or(err, errors.New("the manifests of a run hold no Role"))
}
