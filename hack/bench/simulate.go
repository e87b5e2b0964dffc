//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func (b *bench) simulateGrowth(ctx context.Context) (figures []figure, _ error) {
	const most = 20
	for _, shape := range []struct {
		name string
		size int
		work func(size int) workload
	}{
		{"a chain of %d tasks", 100, func(size int) workload { return layers(size, 1) }},
		{"a chain of %d steps", 100, chain},
		{"%d tasks that each need all 10 of the layer before", 100, func(size int) workload { return layers(size, 10) }},
		{"%d tasks that each need all earlier ones", 30, allEarlier},
	} {
		size := b.sized(shape.size)
		small, smallErr := b.simulationCost(ctx, fmt.Sprintf(shape.name, size), shape.work(size))
		large, largeErr := b.simulationCost(ctx, fmt.Sprintf(shape.name, 10*size), shape.work(10*size))
		if err := errors.Join(smallErr, largeErr); err != nil {
			return nil, err
		}
		figures = append(figures, judged(fmt.Sprintf("At most %d times the cost of "+shape.name, most, size), large <= most*small,
			"CPU %.2f s to %.2f s: %.1f times", small, large, large/small))
	}
	return figures, nil
}

// simulationCost is the median CPU time of `wfconform simulate` for a workload's first Workflow, which must succeed.
func (b *bench) simulationCost(ctx context.Context, label string, work workload) (float64, error) {
	manifest, err := work[0].Manifests[0].MarshalJSON()
	file := filepath.Join(b.scratch, "simulated.json")
	if err := errors.Join(err, os.WriteFile(file, manifest, 0o600)); err != nil {
		return 0, err
	}
	var costs []float64
	for range b.sized(3) {
		var output bytes.Buffer
		command := b.command(ctx, "Simulating "+label, &output, []string{"simulate", file})
		if err := command.Run(); err != nil {
			return 0, failure(label, err, &output)
		}
		costs = append(costs, (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds())
	}
	return median(costs), nil
}
