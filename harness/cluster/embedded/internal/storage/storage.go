// Package storage is the embedded cluster's provisioner. It binds each claim to a folder of its own, which goes when the claim does.
package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
)

// ClassName is that of the default StorageClass.
const ClassName = "standard"

const workers = 2

// Folder holds a claim's files. It follows from the UID alone, so that no object can point a pod at another folder of the machine.
func Folder(workspace string, claim types.UID) string {
	return filepath.Join(workspace, "claims", string(claim))
}

// Options is what the provisioner needs from the rest of the cluster.
type Options struct {
	Client kubernetes.Interface
	// Claims is started by the caller.
	Claims    coreinformers.TypedPersistentVolumeClaimInformer
	Events    record.EventRecorder
	Workspace string
}

// key has the UID because a name may be used again before the first claim's folder has been removed.
type key struct {
	namespace, name string
	uid             types.UID
}

func (k key) volumeName() string { return "pvc-" + string(k.uid) }

type provisioner struct {
	Options
	claims corelisters.PersistentVolumeClaimLister
	queue  workqueue.TypedRateLimitingInterface[key]
}

// Start creates the default StorageClass, and serves its claims until ctx ends.
func Start(ctx context.Context, options Options) error {
	if _, err := options.Client.StorageV1().StorageClasses().Create(ctx, &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: ClassName, Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}},
		Provisioner: "wfconform.local/folder",
	}, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("create the default StorageClass: %w", err)
	}
	p := &provisioner{options, options.Claims.Lister(), workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[key]())}
	if _, err := options.Claims.TypedInformer().AddTypedEventHandler(coreinformers.PersistentVolumeClaimHandlerFuncs{
		AddFunc:    p.consider,
		UpdateFunc: func(old, claim *corev1.PersistentVolumeClaim) { p.consider(old); p.consider(claim) },
		DeleteFunc: func(deleted coreinformers.DeletedPersistentVolumeClaim) { p.consider(deleted.OptionalObj) },
	}); err != nil {
		return fmt.Errorf("watch claims: %w", err)
	}
	context.AfterFunc(ctx, p.queue.ShutDown)
	for range workers {
		go p.work(ctx)
	}
	return nil
}

func (p *provisioner) consider(claim *corev1.PersistentVolumeClaim) {
	if claim != nil {
		p.queue.Add(key{claim.Namespace, claim.Name, claim.UID})
	}
}

func (p *provisioner) work(ctx context.Context) {
	for {
		k, shutDown := p.queue.Get()
		if shutDown {
			return
		}
		// A conflict means that a newer revision is on its way, and will be looked at.
		if err := p.sync(ctx, k); err != nil && !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
			klog.ErrorS(err, "Cannot serve a claim", "claim", klog.KRef(k.namespace, k.name))
			p.queue.AddRateLimited(k)
		} else {
			p.queue.Forget(k)
		}
		p.queue.Done(k)
	}
}

func (p *provisioner) sync(ctx context.Context, k key) error {
	claim, err := p.claims.PersistentVolumeClaims(k.namespace).Get(k.name)
	if err != nil || claim.UID != k.uid {
		return p.reclaim(ctx, k)
	}
	if claim.Status.Phase == corev1.ClaimBound || claim.DeletionTimestamp != nil {
		return nil
	}
	if what := unsupported(claim.Spec, k); what != "" {
		p.Events.Event(claim, corev1.EventTypeWarning, "ProvisioningFailed", "the embedded cluster does not support "+what)
		return nil
	}
	if err := p.provision(ctx, k, claim); err != nil {
		return err
	}
	return p.bind(ctx, k, claim.DeepCopy())
}

func unsupported(spec corev1.PersistentVolumeClaimSpec, k key) string {
	switch {
	case ptr.Deref(spec.StorageClassName, ClassName) != ClassName:
		return "any StorageClass but " + ClassName
	case spec.Selector != nil, spec.VolumeName != "" && spec.VolumeName != k.volumeName():
		return "a claim for an existing volume"
	case spec.DataSource != nil, spec.DataSourceRef != nil:
		return "a data source"
	case ptr.Deref(spec.VolumeMode, "") == corev1.PersistentVolumeBlock:
		return "block volumes"
	}
	return ""
}

func (p *provisioner) provision(ctx context.Context, k key, claim *corev1.PersistentVolumeClaim) error {
	folder, volumes := Folder(p.Workspace, k.uid), p.Client.CoreV1().PersistentVolumes()
	if err := errors.Join(os.MkdirAll(folder, 0o777), os.Chmod(folder, 0o777)); err != nil {
		return err
	}
	volume, err := volumes.Create(ctx, &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: k.volumeName()}, Spec: corev1.PersistentVolumeSpec{
		Capacity:    corev1.ResourceList{corev1.ResourceStorage: *claim.Spec.Resources.Requests.Storage()},
		AccessModes: claim.Spec.AccessModes, StorageClassName: ClassName, PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
		ClaimRef:               &corev1.ObjectReference{APIVersion: "v1", Kind: "PersistentVolumeClaim", Namespace: k.namespace, Name: k.name, UID: k.uid},
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: folder}},
	}}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	} else if err != nil {
		return err
	}
	p.Events.Event(claim, corev1.EventTypeNormal, "ProvisioningSucceeded", "Successfully provisioned volume "+volume.Name)
	volume.Status.Phase = corev1.VolumeBound
	_, err = volumes.UpdateStatus(ctx, volume, metav1.UpdateOptions{})
	return err
}

func (p *provisioner) bind(ctx context.Context, k key, claim *corev1.PersistentVolumeClaim) error {
	claims := p.Client.CoreV1().PersistentVolumeClaims(k.namespace)
	claim.Spec.VolumeName = k.volumeName()
	claim, err := claims.Update(ctx, claim, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	claim.Status.Phase, claim.Status.AccessModes = corev1.ClaimBound, claim.Spec.AccessModes
	claim.Status.Capacity = corev1.ResourceList{corev1.ResourceStorage: *claim.Spec.Resources.Requests.Storage()}
	_, err = claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{})
	return err
}

// reclaim removes the files and the volume of a claim that is gone. No other controller would take the volume's finalizer off.
func (p *provisioner) reclaim(ctx context.Context, k key) error {
	if err := os.RemoveAll(Folder(p.Workspace, k.uid)); err != nil {
		return err
	}
	volumes := p.Client.CoreV1().PersistentVolumes()
	if err := volumes.Delete(ctx, k.volumeName(), metav1.DeleteOptions{}); err != nil {
		return err
	}
	_, err := volumes.Patch(ctx, k.volumeName(), types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
	return err
}
