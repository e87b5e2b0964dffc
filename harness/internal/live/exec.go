package live

import (
	"context"
	"io"

	"github.com/wfconform/wfconform/harness/internal/podexec"
)

// Exec implements play.Cluster.
func (s *stage) Exec(ctx context.Context, pod, container string, command []string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return podexec.Container{Config: s.config, Namespace: s.namespace, Pod: pod, Name: container}.Run(ctx, command, nil, io.Discard)
}
