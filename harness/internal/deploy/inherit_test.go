package deploy

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"

	"github.com/wfconform/wfconform/harness/target"
)

// installerWith has an API server that keeps ConfigMaps in one namespace, by name, and in which all else exists.
func installerWith(t *testing.T, stored map[string]map[string]string) *installer {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		name, answer := path.Base(r.URL.Path), `{"apiVersion": "v1", "kind": "ServiceAccount"}`
		switch kind := path.Base(path.Dir(r.URL.Path)); {
		case name == "api" || name == "apis":
			answer = `{"versions": ["v1"]}`
		case name == "v1":
			answer = `{"groupVersion": "v1", "resources": [{"name": "namespaces", "kind": "Namespace"},
				{"name": "configmaps", "kind": "ConfigMap", "namespaced": true}, {"name": "serviceaccounts", "kind": "ServiceAccount", "namespaced": true}]}`
		case kind == "configmaps":
			var sent corev1.ConfigMap
			if json.NewDecoder(r.Body).Decode(&sent) == nil {
				stored[name] = sent.Data
			} else if stored[name] == nil {
				w.WriteHeader(http.StatusNotFound)
				return
			}
			data, _ := json.Marshal(stored[name])
			answer = `{"apiVersion": "v1", "kind": "ConfigMap", "data": ` + string(data) + `}`
		case kind == "namespaces" || name == "namespaces":
			answer = `{"apiVersion": "v1", "kind": "Namespace"}`
		}
		_, _ = w.Write([]byte(answer))
	}))
	t.Cleanup(server.Close)
	connection, err := resources.New(&rest.Config{Host: server.URL, QPS: -1})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return &installer{Resources: connection, namespace: "n"}
}

func TestASettingKeepsTheInstallationsOwn(t *testing.T) {
	g := gomega.NewWithT(t)
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2", EngineDir: t.TempDir()})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	configure := func(controller corev1.Container) (map[string]string, error) {
		stored := map[string]map[string]string{
			"workflow-controller-configmap": {"instanceID": "plain", "parallelism": "9"},
			"chart":                         {"config": "instanceID: '007'\nparallelism: 9\nexecutor: {env: [{name: A}]}\n"}, "empty": {"config": ""},
		}
		a := assignment{installer: installerWith(t, stored), values: map[string]string{"parallelism": "2", "failedPodRestart": "true"}}
		place := target.Variables{"namespace": "n", "controllerNamespace": "home"}
		err := a.configure(t.Context(), argo, argo.Start.Deployment.Settings, &target.Command{}, place, commandOf(controller)...)
		return stored["parallelism-n"], err
	}
	g.Expect(configure(corev1.Container{})).To(gomega.Equal(map[string]string{"instanceID": "plain", "parallelism": "2", "failedPodRestart": "{enabled: true}"}))
	for _, controller := range []corev1.Container{
		{Args: []string{"--configmap", "chart", "--verbose"}},
		{Command: []string{"controller", "--configmap=$(NAME)"}, Env: []corev1.EnvVar{{Name: "NAME", Value: "chart"}}},
	} {
		g.Expect(configure(controller)).To(gomega.And(gomega.HaveLen(1), gomega.HaveKeyWithValue("config",
			gomega.MatchYAML("{instanceID: '007', parallelism: 2, failedPodRestart: {enabled: true}, executor: {env: [{name: A}]}}"))))
	}
	g.Expect(configure(corev1.Container{Args: []string{"--configmap=empty"}})).To(gomega.HaveKeyWithValue("config", gomega.ContainSubstring("parallelism: 2")))
	g.Expect(configure(corev1.Container{Args: []string{"--configmap=absent"}})).Error().To(gomega.MatchError(gomega.ContainSubstring("the ConfigMap that it replaces")))
}
