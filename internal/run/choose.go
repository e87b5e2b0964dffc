package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/cluster/kind"
	"github.com/wfconform/wfconform/harness/programs"
)

// chooseCluster takes the first type of cluster that can work here, and says why it passed over others.
func (o Options) chooseCluster(ctx context.Context, notify func(string)) (string, error) {
	candidates := strings.Split(o.Cluster, ",")
	if o.Cluster == clusterAuto {
		candidates = []string{clusterEmbedded, clusterKind}
	}
	var obstacles []error
	for _, candidate := range candidates {
		err := o.obstacle(ctx, candidate)
		if err != nil {
			obstacles = append(obstacles, fmt.Errorf("the %s cluster cannot run: %w", candidate, err))
			continue
		}
		if len(candidates) > 1 {
			for _, obstacle := range obstacles {
				notify(obstacle.Error())
			}
			notify(fmt.Sprintf("using the %s cluster, the first of %s that can work here", candidate, strings.Join(candidates, ", ")))
		}
		return candidate, nil
	}
	if o.Cluster == clusterAuto && o.obstacle(ctx, clusterSimulated) == nil {
		obstacles = append(obstacles, errors.New("to try scenarios with no cluster, which proves nothing about conformance, give --cluster simulated"))
	}
	return "", errors.Join(obstacles...)
}

func (o Options) obstacle(ctx context.Context, clusterType string) error {
	switch clusterType {
	case clusterEmbedded:
		if runtime.GOOS != "linux" {
			return errors.New("it needs Linux")
		}
		options, err := embeddedPrograms()
		if err != nil {
			return err
		}
		return embedded.Check(ctx, options.Sandbox)
	case clusterKind:
		return kind.Check(ctx)
	case clusterSimulated:
		if o.Simulator == nil {
			return errors.New("only the wfconform program holds it")
		}
		if o.Target != referenceTarget {
			return errors.New("it holds the reference engine only")
		}
	}
	return nil
}

func embeddedPrograms() (options embedded.Options, err error) {
	if options.Program, err = programs.Find(programs.Cluster); err == nil {
		options.Sandbox, err = programs.Find(programs.Sandbox)
	}
	return options, err
}
