package embedded_test

import (
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/cluster"
)

// These check what the API server's shortcuts must leave as it is.

func checkRights(t *testing.T, c cluster.Cluster) {
	granted, err := clientOf(c).CoreV1().ServiceAccounts("default").CreateToken(t.Context(), "default", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	must(t, err)
	account, impersonated := rest.AnonymousClientConfig(c.RESTConfig()), c.RESTConfig()
	account.BearerToken, impersonated.Impersonate.UserName = granted.Status.Token, "somebody"
	for who, config := range map[string]*rest.Config{"a service account": account, "an impersonated user": impersonated} {
		client := kubernetes.NewForConfigOrDie(config)
		if _, err := client.Discovery().ServerGroups(); err != nil {
			t.Errorf("%s lacks the default roles: %v", who, err)
		}
		if _, err := client.CoreV1().Secrets("default").List(t.Context(), metav1.ListOptions{}); !apierrors.IsForbidden(err) {
			t.Errorf("%s lists Secrets: %v", who, err)
		}
	}
	urgent := newPod("busybox", "true")
	urgent.Spec.PriorityClassName = "system-node-critical"
	expectOutput(t, c, urgent, "")
}

func checkApplyAfterCreate(t *testing.T, c cluster.Cluster) {
	maps := clientOf(c).CoreV1().ConfigMaps("default")
	_, err := maps.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "shared"}, Data: map[string]string{"created": "1"}}, metav1.CreateOptions{})
	must(t, err)
	apply := func(name, manager, key string) error {
		_, err := maps.Apply(t.Context(), corev1apply.ConfigMap(name, "default").WithData(map[string]string{key: manager}), metav1.ApplyOptions{FieldManager: manager})
		return err
	}
	must(t, apply("shared", "one", "applied"))
	expectError(t, apply("shared", "two", "created"), "conflict")
	expectError(t, apply("shared", "two", "applied"), `conflict with "one"`)
	must(t, apply("new", "one", "applied"))
	expectError(t, apply("new", "two", "applied"), `conflict with "one"`)
}

func checkSizeLimit(t *testing.T, c cluster.Cluster) {
	_, err := podsOf(c).Create(t.Context(), newPod("busybox", strings.Repeat("x", 1600<<10)), metav1.CreateOptions{})
	expectError(t, err, "etcdserver: request is too large")
}
