package existing_test

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster/existing"
)

const kubeconfigText = `
current-context: team
clusters:
  - {name: up, cluster: {server: %q, certificate-authority: ca.pem}}
  - {name: down, cluster: {server: %q}}
users:
  - {name: member, user: {token: member}}
  - {name: guest, user: {token: guest}}
  - {name: former, user: {token: expired}}
contexts:
  - {name: team, context: {cluster: up, user: member, namespace: builds}}
  - {name: guest, context: {cluster: up, user: guest}}
  - {name: former, context: {cluster: up, user: former}}
  - {name: down, context: {cluster: down, user: member}}
  - {name: dangling, context: {cluster: gone, user: member}}
`

func answerByToken(w http.ResponseWriter, r *http.Request) {
	switch r.Header.Get("Authorization") {
	case "Bearer member":
		_, _ = fmt.Fprint(w, "{}")
	case "Bearer guest":
		w.WriteHeader(http.StatusForbidden)
	default:
		w.WriteHeader(http.StatusUnauthorized)
	}
}

// userKubeconfig starts a server and returns a kubeconfig for it, which $KUBECONFIG names too.
func userKubeconfig(t *testing.T) string {
	t.Helper()
	up := httptest.NewTLSServer(http.HandlerFunc(answerByToken))
	t.Cleanup(up.Close)
	down := httptest.NewServer(nil)
	down.Close()
	folder := t.TempDir()
	write(t, folder, "ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: up.Certificate().Raw})))
	path := write(t, folder, "config", fmt.Sprintf(kubeconfigText, up.URL, down.URL))
	t.Setenv("KUBECONFIG", path)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	return path
}

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	gomega.NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(gomega.Succeed())
	return path
}

func connect(t *testing.T, options existing.Options) *existing.Cluster {
	t.Helper()
	c, err := existing.Connect(t.Context(), options)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(func() { _ = c.Close(t.Context()) })
	return c
}

func TestOptionsResolveAsInKubectl(t *testing.T) {
	path := userKubeconfig(t)
	preferGuest := write(t, t.TempDir(), "first", "current-context: guest")
	merged := preferGuest + string(os.PathListSeparator) + path
	for name, test := range map[string]struct {
		variable           string
		options            existing.Options
		context, namespace string
	}{
		"the current context":         {path, existing.Options{}, "team", "builds"},
		"a namespace over its own":    {path, existing.Options{Namespace: "other"}, "team", "other"},
		"a context with few rights":   {path, existing.Options{Context: "guest"}, "guest", "default"},
		"a list of files":             {merged, existing.Options{}, "guest", "default"},
		"a file over the environment": {merged, existing.Options{Kubeconfig: path}, "team", "builds"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("KUBECONFIG", test.variable)
			c := connect(t, test.options)
			gomega.NewWithT(t).Expect([]string{c.Context(), c.Namespace()}).To(gomega.Equal([]string{test.context, test.namespace}))
		})
	}
}

func TestPrivateKubeconfigStandsAlone(t *testing.T) {
	g := gomega.NewWithT(t)
	path := userKubeconfig(t)
	c := connect(t, existing.Options{Namespace: "other"})
	g.Expect(os.RemoveAll(filepath.Dir(path))).To(gomega.Succeed())

	private, err := clientcmd.LoadFromFile(c.Kubeconfig())
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(private.Contexts).To(gomega.HaveLen(1))
	g.Expect(private.AuthInfos).To(gomega.HaveLen(1), "other users' credentials stay out")
	again := connect(t, existing.Options{Kubeconfig: c.Kubeconfig()})
	g.Expect([]string{again.Server(), again.Namespace()}).To(gomega.Equal([]string{c.Server(), "other"}))
	if runtime.GOOS != "windows" {
		g.Expect(os.Stat(c.Kubeconfig())).To(gomega.HaveField("Mode()", os.FileMode(0o600)))
	}
}

func TestCloseDeletesOnlyThePrivateKubeconfig(t *testing.T) {
	g := gomega.NewWithT(t)
	path := userKubeconfig(t)
	before, err := os.ReadFile(path)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	c := connect(t, existing.Options{Context: "guest", Namespace: "other"})

	g.Expect(c.Close(t.Context())).To(gomega.Succeed())
	g.Expect(c.Close(t.Context())).To(gomega.Succeed())
	g.Expect(c.Kubeconfig()).NotTo(gomega.BeAnExistingFile())
	g.Expect(os.ReadFile(path)).To(gomega.Equal(before))
}

func TestErrorsNameTheCause(t *testing.T) {
	userKubeconfig(t)
	folder := t.TempDir()
	for message, options := range map[string]existing.Options{
		`read the kubeconfig: .*absent`:  {Kubeconfig: filepath.Join(folder, "absent")},
		`read the kubeconfig: .*garbled`: {Kubeconfig: write(t, folder, "garbled", "{")},
		`no cluster is configured in`:    {Kubeconfig: write(t, folder, "empty", "")},
		`no current context.*known: a\)`: {Kubeconfig: write(t, folder, "undecided", "contexts: [{name: a, context: {}}]")},
		`context "a" names no cluster`:   {Kubeconfig: filepath.Join(folder, "undecided"), Context: "a"},

		`no context "prod" \(known: dangling, down, former, guest, team\)`: {Context: "prod"},
		`context "dangling": .*gone`:                                       {Context: "dangling"},
		`context "down": cannot reach .* at http://`:                       {Context: "down"},
		`context "former": .* rejects the credentials`:                     {Context: "former"},
		`"My Team" is not a namespace name`:                                {Namespace: "My Team"},
	} {
		_, err := existing.Connect(t.Context(), options)
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.MatchRegexp(message)))
	}
}
