package target_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

func TestTheShellDoesNotSteerAnEnginesPrograms(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, name := range []string{"ARGO_HTTP1", "POD_NAMES", "KUBERNETES_MASTER", "PATH_TO_SERVER", "HOME", "https_proxy", "AWS_PROFILE", "LOGIN_URL", "TOKEN"} {
		t.Setenv(name, "shell")
	}
	engine := &target.Target{InheritEnv: []string{"LOGIN_*", "TOKEN"}}
	environment := engine.Environ(target.Command{Env: []string{"OWN=target"}})
	g.Expect(environment).To(gomega.ContainElements("HOME=shell", "AWS_PROFILE=shell", "https_proxy=shell", "LOGIN_URL=shell", "TOKEN=shell", "OWN=target"))
	g.Expect(environment).NotTo(gomega.ContainElement(gomega.MatchRegexp(`^(ARGO_HTTP1|POD_NAMES|KUBERNETES_MASTER|PATH_TO_SERVER)=`)))
}
