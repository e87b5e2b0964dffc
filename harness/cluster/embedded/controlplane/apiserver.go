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
	"k8s.io/apiserver/pkg/admission"
	genericserver "k8s.io/apiserver/pkg/server"
	aggregator "k8s.io/kube-aggregator/pkg/apiserver"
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
		// localEtcd compacts.
		"--etcd-compaction-interval=0",
		// A throttled engine would look slow through no fault of its own.
		"--enable-priority-and-fairness=false",
		"--max-requests-inflight=0",
		"--max-mutating-requests-inflight=0",
	}
}

// configureAPIServer prepares to serve on a listener that is already open, so no other run can take its port.
func configureAPIServer(ctx context.Context, listener net.Listener, port int, credentials *pki.Credentials) (*app.Config, error) {
	for name, content := range map[string][]byte{
		"ca.crt":        credentials.CA,
		"apiserver.crt": credentials.APIServer.Cert,
		"apiserver.key": credentials.APIServer.Key,
		"tokens.key":    credentials.Tokens.Key,
	} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			return nil, err
		}
	}
	server := options.NewServerRunOptions()
	flags := pflag.NewFlagSet("kube-apiserver", pflag.ContinueOnError)
	for _, set := range server.Flags().FlagSets {
		flags.AddFlagSet(set)
	}
	if err := flags.Parse(apiServerFlags(port)); err != nil {
		return nil, fmt.Errorf("parse flags: %w", err)
	}
	server.SecureServing.Listener = listener
	if err := server.GenericServerRunOptions.ComponentGlobalsRegistry.Set(); err != nil {
		return nil, fmt.Errorf("set feature gates: %w", err)
	}
	completed, err := server.Complete(ctx)
	if err != nil {
		return nil, fmt.Errorf("complete options: %w", err)
	}
	if err := errors.Join(completed.Validate()...); err != nil {
		return nil, fmt.Errorf("validate options: %w", err)
	}
	return app.NewConfig(completed)
}

// buildAPIServer makes the three servers that kube-apiserver consists of, and returns the outermost.
func buildAPIServer(config *app.Config, etcd localEtcd) (*aggregator.APIAggregator, error) {
	for _, part := range []*genericserver.Config{config.KubeAPIs.ControlPlane.Generic, &config.ApiExtensions.GenericConfig.Config, &config.Aggregator.GenericConfig.Config} {
		part.RESTOptionsGetter, part.BuildHandlerChainFunc = etcd.serve(part.RESTOptionsGetter), handlerChain
		part.AdmissionControl = admission.NewChainHandler(part.AdmissionControl, shortcuts{})
		part.DisabledPostStartHooks.Insert(replacedHooks...)
	}
	custom := &config.ApiExtensions.ExtraConfig
	custom.CRDRESTOptionsGetter = etcd.serve(custom.CRDRESTOptionsGetter)
	completed, err := config.Complete()
	if err != nil {
		return nil, err
	}
	return app.CreateServerChain(completed)
}

func runAPIServer(ctx context.Context, server *aggregator.APIAggregator) error {
	prepared, err := server.PrepareRun()
	if err != nil {
		return err
	}
	return prepared.Run(ctx)
}
