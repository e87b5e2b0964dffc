//go:build linux

package controlplane

import (
	"context"
	"fmt"

	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/controller/volume/pvcprotection"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/storage"
)

// startClaims starts the provisioner, and the controller that lets a deleted claim go once no pod names it.
func (c *cluster) startClaims(ctx context.Context) error {
	core := c.clients.informers.Core().V1()
	protection, err := pvcprotection.NewPVCProtectionController(klog.FromContext(ctx), core.PersistentVolumeClaims(), core.Pods(), c.clients.kube)
	if err != nil {
		return fmt.Errorf("make the controller that protects claims: %w", err)
	}
	go protection.Run(ctx, 1)
	return storage.Start(ctx, storage.Options{
		Client: c.clients.kube, Claims: core.PersistentVolumeClaims(), Events: c.clients.recorder("provisioner"), Workspace: c.config.Workspace.Dir,
	})
}
