package harness

import (
	"io"
	"net"

	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/internal/proxy"
)

// ProxyCommand is the command of wfconform that calls ServeProxy with the address in its argument.
const ProxyCommand = deploy.ProxyCommand

// ServeProxy is the fault proxy inside its pod, for one controller. It takes a driver's orders from in, until that ends.
func ServeProxy(podIP net.IP, in io.Reader, out io.Writer) error {
	config, err := rest.InClusterConfig()
	if err != nil {
		return err
	}
	return proxy.Serve(config, podIP, in, out)
}
