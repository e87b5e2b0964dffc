package run

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness"
)

// ChooseCluster settles on the first type of cluster that can work here, and says why it passed over others.
func (o *Options) ChooseCluster(ctx context.Context, notify func(string)) error {
	isAuto, candidates := o.Harness.Cluster == clusterAuto, strings.Split(string(o.Harness.Cluster), ",")
	if isAuto {
		candidates = []string{string(harness.Embedded), string(harness.Kind)}
	}
	var obstacles []error
	for _, candidate := range candidates {
		if err := o.obstacle(ctx, harness.ClusterType(candidate)); err != nil {
			obstacles = append(obstacles, fmt.Errorf("the %s cluster cannot run: %w", candidate, err))
			continue
		}
		if len(candidates) > 1 {
			for _, obstacle := range obstacles {
				notify(obstacle.Error())
			}
			notify(fmt.Sprintf("using the %s cluster, the first of %s that can work here", candidate, strings.Join(candidates, ", ")))
		}
		o.Harness.Cluster = harness.ClusterType(candidate)
		return nil
	}
	if isAuto && o.obstacle(ctx, harness.Simulated) == nil {
		obstacles = append(obstacles, errors.New("to try scenarios with no cluster, which proves nothing about conformance, give --cluster simulated"))
	}
	return errors.Join(obstacles...)
}

func (o *Options) obstacle(ctx context.Context, clusterType harness.ClusterType) error {
	switch {
	case clusterType != harness.Simulated:
		return harness.CheckCluster(ctx, clusterType)
	case o.Harness.Simulator == nil:
		return errors.New("only the wfconform program holds it")
	case o.Target != referenceTarget:
		return errors.New("it holds the reference engine only")
	}
	return nil
}
