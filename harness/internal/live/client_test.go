//go:build unix

package live

import (
	"errors"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/target"
)

type noCluster struct{ cluster.Cluster }

func (noCluster) Kubeconfig() string { return "none" }

func TestOnlyAnAnswerOfTheEnginesIsARefusal(t *testing.T) {
	g := gomega.NewWithT(t)
	failing := &target.Target{InheritEnv: []string{"SAID"}, Actions: map[string]target.Action{"retry": {Command: []string{"sh", "-c", "printenv SAID >&2; exit 1"}}}}
	s := &stage{connection: &connection{}, shared: &Namespace{target: failing, cluster: noCluster{}}}
	for said, refused := range map[string]bool{
		"workflow must be Failed/Error to retry":                          true,
		`workflows.argoproj.io "w" not found`:                             true,
		"cannot parse the selector: unexpected EOF":                       true,
		"cannot stop\nUsage:\n  --request-timeout\n  --tls-server-name\n": true,
		"": true,

		`workflows "w" is forbidden: User "u" cannot update`:                   false,
		`Get "https://api.test/apis": EOF`:                                     false,
		`level=fatal msg="Put \"https://api.test/w\": unexpected EOF"`:         false,
		"dial tcp 192.0.2.1:6443: connect: connection refused":                 false,
		"The connection to the server api.test was refused":                    false,
		"read: connection reset by peer":                                       false,
		"net/http: TLS handshake timeout":                                      false,
		"Error: Unauthorized":                                                  false,
		"etcdserver: request timed out":                                        false,
		"the server has received too many requests and has asked us to try":    false,
		"the server is currently unable to handle the request":                 false,
		"the server was unable to return a response in the time allotted":      false,
		"rpc error: code = Unavailable desc = transport is closing":            false,
		strings.Repeat("a warning\n", 20) + "Error: context deadline exceeded": false,
	} {
		t.Setenv("SAID", said)
		err := s.Perform(t.Context(), "retry", "w", nil)
		g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("exit status 1")))
		g.Expect(errors.Is(err, play.ErrRefused)).To(gomega.Equal(refused), said)
	}
}
