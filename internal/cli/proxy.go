package cli

import (
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness"
)

// proxyCommand is what a run starts in the fault proxy's pod.
func proxyCommand() *cobra.Command {
	return &cobra.Command{
		Use: harness.ProxyCommand + " IP", Short: "Serve a run's fault proxy", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			ip := net.ParseIP(args[0])
			if ip == nil {
				return fmt.Errorf("%q is no IP address", args[0])
			}
			// The command's own output is for text, and would alter the answers.
			return harness.ServeProxy(ip, os.Stdin, os.Stdout)
		},
	}
}
