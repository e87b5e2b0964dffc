//go:build unix

package kind

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	kindcluster "sigs.k8s.io/kind/pkg/cluster"
)

func TestCollectingLogsEndsWithItsContext(t *testing.T) {
	g, bin := gomega.NewWithT(t), t.TempDir()
	// This client hangs for as long as the test lasts.
	g.Expect(os.WriteFile(filepath.Join(bin, "docker"), []byte("#!/bin/sh\ntouch \"$0.asked\"\nwhile [ -e \"$0\" ]; do sleep 0.05; done\nexit 1\n"), 0o700)).To(gomega.Succeed())
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	c := &Cluster{provider: kindcluster.NewProvider(kindcluster.ProviderWithDocker())}
	ctx, cancel := context.WithCancelCause(t.Context())
	result, logs, late := make(chan error, 1), t.TempDir(), errors.New("too late")
	go func() { result <- c.CollectLogs(ctx, logs) }()
	g.Eventually(filepath.Join(bin, "docker.asked"), "1m").Should(gomega.BeAnExistingFile())
	cancel(late)
	g.Eventually(result, "1m").Should(gomega.Receive(gomega.MatchError(late)))
}
