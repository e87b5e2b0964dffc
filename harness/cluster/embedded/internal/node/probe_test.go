//go:build linux

package node

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func TestNetworkProbes(t *testing.T) {
	g, mux := gomega.NewWithT(t), http.NewServeMux()
	mux.HandleFunc("/well", func(http.ResponseWriter, *http.Request) {})
	server := httptest.NewServer(mux)
	defer server.Close()
	address := server.Listener.Addr().(*net.TCPAddr)
	p := prober{ip: address.IP.String(), spec: &corev1.Container{Ports: []corev1.ContainerPort{{Name: "web", ContainerPort: int32(address.Port)}}}}
	get := func(port, path string) bool {
		action := &corev1.HTTPGetAction{Port: intstr.Parse(port), Path: path}
		return p.try(t.Context(), &corev1.Probe{TimeoutSeconds: 60, ProbeHandler: corev1.ProbeHandler{HTTPGet: action}})
	}
	dial := func(port string) bool {
		action := &corev1.TCPSocketAction{Port: intstr.Parse(port)}
		return p.try(t.Context(), &corev1.Probe{TimeoutSeconds: 60, ProbeHandler: corev1.ProbeHandler{TCPSocket: action}})
	}
	g.Expect(get("web", "well")).To(gomega.BeTrue())
	g.Expect(get("web", "/absent")).To(gomega.BeFalse())
	g.Expect(get("unnamed", "/well")).To(gomega.BeFalse())
	g.Expect(dial("web")).To(gomega.BeTrue())
	g.Expect(dial("unnamed")).To(gomega.BeFalse())
}
