//go:build linux

package controlplane

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/spf13/pflag"
	"k8s.io/kubernetes/cmd/kube-apiserver/app"
	"k8s.io/kubernetes/cmd/kube-apiserver/app/options"

	"github.com/wfconform/wfconform/harness/internal/pki"
)

func apiServerFlags(port int) []string {
	return []string{
		"--etcd-servers=unix://" + etcdSocket,
		"--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1",
		"--secure-port=" + strconv.Itoa(port),
		"--tls-cert-file=apiserver.crt",
		"--tls-private-key-file=apiserver.key",
		"--client-ca-file=ca.crt",
		"--anonymous-auth=false",
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
		"--service-account-key-file=tokens.key",
		"--service-account-signing-key-file=tokens.key",
		"--service-cluster-ip-range=10.96.0.0/24",
		"--kubelet-certificate-authority=ca.crt",
		"--kubelet-client-certificate=apiserver.crt",
		"--kubelet-client-key=apiserver.key",
		"--kubelet-preferred-address-types=InternalIP",
		"--allow-privileged=true",
		"--profiling=false",
		// An endpoint may not be a loopback address.
		"--endpoint-reconciler-type=none",
		// No controller would take the not-ready taint off the node.
		"--disable-admission-plugins=TaintNodesByCondition",
		// A throttled engine would look slow through no fault of its own.
		"--enable-priority-and-fairness=false",
		"--max-requests-inflight=0",
		"--max-mutating-requests-inflight=0",
	}
}

// runAPIServer serves on a listener that is already open, so no other run can take its port.
func runAPIServer(ctx context.Context, listener net.Listener, port int, credentials *pki.Credentials) error {
	for name, content := range map[string][]byte{
		"ca.crt":        credentials.CA,
		"apiserver.crt": credentials.APIServer.Cert,
		"apiserver.key": credentials.APIServer.Key,
		"tokens.key":    credentials.Tokens.Key,
	} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			return err
		}
	}
	server := options.NewServerRunOptions()
	flags := pflag.NewFlagSet("kube-apiserver", pflag.ContinueOnError)
	for _, set := range server.Flags().FlagSets {
		flags.AddFlagSet(set)
	}
	if err := flags.Parse(apiServerFlags(port)); err != nil {
		return fmt.Errorf("parse flags: %w", err)
	}
	server.SecureServing.Listener = listener
	if err := server.GenericServerRunOptions.ComponentGlobalsRegistry.Set(); err != nil {
		return fmt.Errorf("set feature gates: %w", err)
	}
	completed, err := server.Complete(ctx)
	if err != nil {
		return fmt.Errorf("complete options: %w", err)
	}
	if err := errors.Join(completed.Validate()...); err != nil {
		return fmt.Errorf("validate options: %w", err)
	}
	return app.Run(ctx, completed)
}
