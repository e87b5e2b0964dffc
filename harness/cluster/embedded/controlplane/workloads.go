//go:build linux

package controlplane

import (
	"context"
	"fmt"

	"k8s.io/kubernetes/pkg/controller/deployment"
	"k8s.io/kubernetes/pkg/controller/job"
	"k8s.io/kubernetes/pkg/controller/replicaset"
)

// startWorkloads starts the controllers that an engine's installation needs: for its Deployments, and for the Jobs of a chart's hooks.
func startWorkloads(ctx context.Context, c clients) error {
	apps, pods := c.informers.Apps().V1(), c.informers.Core().V1().Pods()
	deployments, err := deployment.NewDeploymentController(ctx, apps.Deployments(), apps.ReplicaSets(), pods, c.kube)
	if err != nil {
		return fmt.Errorf("make the Deployment controller: %w", err)
	}
	replicas := replicaset.NewReplicaSetController(ctx, apps.ReplicaSets(), pods, c.kube, replicaset.BurstReplicas)
	jobs, err := job.NewController(ctx, c.kube, pods, c.informers.Batch().V1().Jobs(), nil, nil)
	if err != nil {
		return fmt.Errorf("make the Job controller: %w", err)
	}
	go deployments.Run(ctx, workers)
	go replicas.Run(ctx, workers)
	go jobs.Run(ctx, workers)
	return nil
}
