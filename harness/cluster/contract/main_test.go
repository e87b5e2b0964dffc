// Package contract_test holds the node contract: what an observer of plain pods
// must see, on the embedded node and on a real kubelet alike.
//
// The tests start an embedded cluster. With WFCONFORM_CONTRACT_KUBECONFIG set
// they use that cluster, in a namespace of their own. It needs the image busybox.
package contract_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
)

const (
	kubeconfigVariable = "WFCONFORM_CONTRACT_KUBECONFIG"
	// patience bounds every wait. It is generous, as it only turns a hang into a failure.
	patience = 2 * time.Minute
)

// testCluster is the cluster and namespace that all the tests share.
type testCluster struct {
	config    *rest.Config
	client    kubernetes.Interface
	namespace string
}

var (
	opening  sync.Once
	shared   *testCluster
	closings []func() error
)

func TestMain(m *testing.M) {
	// The tests mostly wait, so the number of cores is too low a default.
	_ = flag.Set("test.parallel", "16")
	code := m.Run()
	for _, closing := range closings {
		if err := closing(); err != nil {
			fmt.Println("clean up:", err)
			code = 1
		}
	}
	os.Exit(code)
}

// join makes the test parallel, and returns the shared cluster.
func join(t *testing.T) *testCluster {
	t.Helper()
	if runtime.GOOS != "linux" && os.Getenv(kubeconfigVariable) == "" {
		t.Skip("the embedded cluster needs Linux")
	}
	t.Parallel()
	opening.Do(func() { shared = open(t) })
	if shared == nil {
		t.Fatal("no cluster: the first failure has the cause")
	}
	return shared
}

func open(t *testing.T) *testCluster {
	config := connect(t)
	config.QPS = -1
	s := &testCluster{config: config, client: kubernetes.NewForConfigOrDie(config)}
	namespaces := s.client.CoreV1().Namespaces()
	created, err := namespaces.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "contract-"}}, metav1.CreateOptions{})
	must(t, err)
	s.namespace = created.Name
	if os.Getenv(kubeconfigVariable) != "" {
		closings = append(closings, func() error { return namespaces.Delete(context.Background(), s.namespace, metav1.DeleteOptions{}) })
	}
	eventually(t, "the namespace is ready for pods", func(ctx context.Context) bool {
		_, accountErr := s.client.CoreV1().ServiceAccounts(s.namespace).Get(ctx, "default", metav1.GetOptions{})
		_, caErr := s.client.CoreV1().ConfigMaps(s.namespace).Get(ctx, "kube-root-ca.crt", metav1.GetOptions{})
		return accountErr == nil && caErr == nil
	})
	return s
}

func connect(t *testing.T) *rest.Config {
	if path := os.Getenv(kubeconfigVariable); path != "" {
		config, err := clientcmd.BuildConfigFromFlags("", path)
		must(t, err)
		return config
	}
	dir := programstest.Dir(t)
	started, err := embedded.Start(t.Context(), embedded.Options{
		Program: filepath.Join(dir, programs.Cluster), Sandbox: filepath.Join(dir, programs.Sandbox),
	})
	must(t, err)
	closings = append(closings, func() error { return started.Close(context.Background()) })
	return started.RESTConfig()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got: %v\nwant: %v", what, got, want)
	}
}

func eventually(t *testing.T, what string, holds func(context.Context) bool) {
	t.Helper()
	if err := wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		return holds(ctx), nil
	}); err != nil {
		t.Fatalf("waiting until %s: %v", what, err)
	}
}
