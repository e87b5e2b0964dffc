package embedded_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/cluster"
)

// TestTwoClusters runs every check on two clusters at once, one with each mapping of busybox.
func TestTwoClusters(t *testing.T) {
	o := options(t)
	o.ShellImages = []string{"mirror.example.test/busybox:1"}
	o.Images = []cluster.Image{{Name: "example.test/tool", Files: map[string]string{"/bin/tool": o.Sandbox}, Entrypoint: []string{"tool"}}}
	clusters := map[string]cluster.Cluster{"default shell": start(t, o)}
	t.Setenv("WFCONFORM_HOST_SHELL", "1")
	clusters["host shell"] = start(t, o)
	for shell, c := range clusters {
		for name, check := range map[string]func(*testing.T, cluster.Cluster){
			"version": checkVersion, "images": checkImages, "host is safe": checkHostIsSafe, "private": checkPrivate,
			"volumes are freed": checkVolumesAreFreed, "garbage": checkGarbageCollection, "namespaces": checkNamespaces,
			"rights": checkRights, "apply": checkApplyAfterCreate, "size": checkSizeLimit,
		} {
			t.Run(shell+"/"+name, func(t *testing.T) {
				t.Parallel()
				check(t, c)
			})
		}
	}
}

func checkVersion(t *testing.T, c cluster.Cluster) {
	version, err := clientOf(c).Discovery().ServerVersion()
	must(t, err)
	if !strings.HasPrefix(version.GitVersion, "v"+version.Major+"."+version.Minor+".") || version.Major != "1" {
		t.Errorf("version %#v", version)
	}
}

func checkImages(t *testing.T, c cluster.Cluster) {
	for _, name := range []string{"busybox:1.36", "docker.io/library/busybox", "mirror.example.test/busybox:1"} {
		expectOutput(t, c, newPod(name, "/usr/bin/env", "sh", "-c", "echo a b | awk '{print $2}'"), "b\n")
	}
	const complaint = "wfconform-sandbox is started by wfconform, not by hand: try `wfconform run`\n"
	expectOutput(t, c, newPod("example.test/tool:latest"), complaint)
	expectOutput(t, c, newPod("example.test/tool", "/bin/tool"), complaint)
}

func checkHostIsSafe(t *testing.T, c cluster.Cluster) {
	script := `[ -e "$0" ] && echo sees the host
		touch -r /bin /bin 2>/dev/null && echo can write /bin
		(: >> /proc/sys/kernel/hostname) 2>/dev/null && echo can write /proc/sys
		grep CapEff /proc/self/status`
	expectOutput(t, c, newPod("busybox", "sh", "-c", script, c.Kubeconfig()), "CapEff:\t00000000000000fb\n")
}

func checkPrivate(t *testing.T, c cluster.Cluster) {
	for _, path := range []string{c.Kubeconfig(), filepath.Dir(c.Kubeconfig())} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private (%v)", path, err)
		}
	}
	anonymous := kubernetes.NewForConfigOrDie(rest.AnonymousClientConfig(c.RESTConfig()))
	if _, err := anonymous.Discovery().ServerVersion(); !apierrors.IsUnauthorized(err) {
		t.Errorf("an anonymous request to the API server: %v", err)
	}
	nodes, err := clientOf(c).CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
	must(t, err)
	endpoint := fmt.Sprintf("https://127.0.0.1:%d/containerLogs/a/b/c", nodes.Items[0].Status.DaemonEndpoints.KubeletEndpoint.Port)
	for who, config := range map[string]*rest.Config{"anybody": rest.AnonymousClientConfig(c.RESTConfig()), "the administrator": c.RESTConfig()} {
		client, err := rest.HTTPClientFor(config)
		must(t, err)
		if response, err := client.Get(endpoint); err == nil {
			_ = response.Body.Close()
			t.Errorf("the node answered %s with %s", who, response.Status)
		}
	}
}

func checkVolumesAreFreed(t *testing.T, c cluster.Cluster) {
	pod := expectOutput(t, c, withVolume(newPod("busybox", "sh", "-c", "echo kept | tee /v/file")), "kept\n")
	pods := filepath.Join(filepath.Dir(c.Kubeconfig()), "pods")
	eventually(t, "the volume is freed", func() bool { return !absent(pods) && absent(filepath.Join(pods, string(pod.UID))) })
}

func checkGarbageCollection(t *testing.T, c cluster.Cluster) {
	client := dynamic.NewForConfigOrDie(c.RESTConfig())
	definitions := schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	_, err := client.Resource(definitions).Create(t.Context(), object(t, `{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "owners.example.test"},
		"spec": {"group": "example.test", "scope": "Namespaced", "names": {"kind": "Owner", "plural": "owners"},
			"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}]}}`), metav1.CreateOptions{})
	must(t, err)
	owners := client.Resource(schema.GroupVersionResource{Group: "example.test", Version: "v1", Resource: "owners"}).Namespace("default")
	var owner *unstructured.Unstructured
	eventually(t, "the CRD is served", func() bool {
		owner, err = owners.Create(t.Context(), object(t, `{"apiVersion": "example.test/v1", "kind": "Owner", "metadata": {"name": "o"}}`), metav1.CreateOptions{})
		return err == nil
	})
	pod := newPod("busybox", "true")
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())}
	pod = expectOutput(t, c, pod, "")
	must(t, owners.Delete(t.Context(), owner.GetName(), metav1.DeleteOptions{}))
	began := time.Now()
	eventually(t, "the pod has followed its owner", func() bool {
		_, err := podsOf(c).Get(t.Context(), pod.Name, metav1.GetOptions{})
		return apierrors.IsNotFound(err)
	})
	t.Log("collected after", time.Since(began))
}

func object(t *testing.T, text string) *unstructured.Unstructured {
	var u unstructured.Unstructured
	must(t, u.UnmarshalJSON([]byte(text)))
	return &u
}

func checkNamespaces(t *testing.T, c cluster.Cluster) {
	core := clientOf(c).CoreV1()
	_, err := core.Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: "strict", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}, metav1.CreateOptions{})
	must(t, err)
	eventually(t, "the namespace has its service account", func() bool {
		_, err := core.ServiceAccounts("strict").Get(t.Context(), "default", metav1.GetOptions{})
		return err == nil
	})
	_, err = core.Pods("strict").Create(t.Context(), newPod("busybox", "true"), metav1.CreateOptions{})
	expectError(t, err, "violates PodSecurity")
	must(t, core.Namespaces().Delete(t.Context(), "strict", metav1.DeleteOptions{}))
	eventually(t, "the namespace is gone", func() bool {
		_, err := core.Namespaces().Get(t.Context(), "strict", metav1.GetOptions{})
		return apierrors.IsNotFound(err)
	})
}
