//go:build linux

package node

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/storage"
)

// attach finds the folder of a volume that is a claim.
func (w *worker) attach(ctx context.Context, volume corev1.Volume) error {
	options := w.node.options
	claim, err := options.Client.CoreV1().PersistentVolumeClaims(w.pod.Namespace).Get(ctx, volume.PersistentVolumeClaim.ClaimName, metav1.GetOptions{})
	switch {
	case err != nil:
		return err
	case claim.DeletionTimestamp != nil:
		return fmt.Errorf("persistentvolumeclaim %q is being deleted", claim.Name)
	case claim.Status.Phase != corev1.ClaimBound:
		return fmt.Errorf("persistentvolumeclaim %q is not bound", claim.Name)
	}
	w.claimFolders[volume.Name] = storage.Folder(options.Workspace.Dir, claim.UID)
	return nil
}

func isWritable(volume corev1.Volume) bool {
	return volume.EmptyDir != nil || volume.PersistentVolumeClaim != nil && !volume.PersistentVolumeClaim.ReadOnly
}
