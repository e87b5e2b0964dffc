package contract_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
)

func (s *testCluster) claims() typedcorev1.PersistentVolumeClaimInterface {
	return s.client.CoreV1().PersistentVolumeClaims(s.namespace)
}

func newClaim(name string) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Mi")}},
	}}
}

func (s *testCluster) claim(t *testing.T, name string) {
	t.Helper()
	_, err := s.claims().Create(t.Context(), newClaim(name), metav1.CreateOptions{})
	must(t, err)
}

// using is a pod that sees a claim at /data.
func using(claim, script string) *corev1.Pod {
	pod := newPod(script)
	mount(pod, "data", corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}})
	return pod
}

func (s *testCluster) awaitEvent(t *testing.T, object, reason, text string) {
	t.Helper()
	eventually(t, object+" has the event "+reason, func(ctx context.Context) bool {
		events, err := s.client.CoreV1().Events(s.namespace).List(ctx, metav1.ListOptions{FieldSelector: "involvedObject.name=" + object})
		return err == nil && slices.ContainsFunc(events.Items, func(e corev1.Event) bool { return e.Reason == reason && strings.Contains(e.Message, text) })
	})
}

func TestAClaimCarriesFilesFromPodToPod(t *testing.T) {
	s, name, other := join(t), uniqueName(), uniqueName()
	s.claim(t, name)
	s.claim(t, other)
	s.output(t, using(name, "mkdir /data/sub && echo kept > /data/sub/file"))

	reader := using(name, "cat /data/file; touch /data/new 2>/dev/null || echo refused")
	reader.Spec.Containers[0].VolumeMounts[0].SubPath, reader.Spec.Volumes[0].PersistentVolumeClaim.ReadOnly = "sub", true
	equal(t, "the same claim", s.output(t, reader), "kept\nrefused\n")
	equal(t, "another claim", s.output(t, using(other, "[ -e /data/sub ] || echo empty")), "empty\n")
}

func TestAPodWaitsForItsClaim(t *testing.T) {
	s, name := join(t), uniqueName()
	p := s.create(t, using(name, "true"))
	p.await("a refusal", func(pod *corev1.Pod) bool { return condition(pod, corev1.PodScheduled) == "False/Unschedulable" })
	s.awaitEvent(t, p.name, "FailedScheduling", `persistentvolumeclaim "`+name+`" not found`)
	s.claim(t, name)
	equal(t, "the phase", p.awaitEnd().Status.Phase, corev1.PodSucceeded)
}

func TestADeletedClaimStaysWhileAPodNamesItAndThenLosesItsFiles(t *testing.T) {
	s, name := join(t), uniqueName()
	s.claim(t, name)
	writer := s.create(t, using(name, "touch /data/file"))
	writer.awaitEnd()
	must(t, s.claims().Delete(t.Context(), name, metav1.DeleteOptions{}))

	late := s.create(t, using(name, "[ ! -e /data/file ]"))
	s.awaitEvent(t, late.name, "FailedScheduling", "is being deleted")
	protected, err := s.claims().Get(t.Context(), name, metav1.GetOptions{})
	must(t, err)

	must(t, s.pods().Delete(t.Context(), writer.name, metav1.DeleteOptions{}))
	eventually(t, "the claim and its volume are gone", func(ctx context.Context) bool {
		_, claimErr := s.claims().Get(ctx, name, metav1.GetOptions{})
		_, volumeErr := s.client.CoreV1().PersistentVolumes().Get(ctx, protected.Spec.VolumeName, metav1.GetOptions{})
		return apierrors.IsNotFound(claimErr) && apierrors.IsNotFound(volumeErr)
	})
	s.claim(t, name)
	equal(t, "a pod on the new claim", late.awaitEnd().Status.Phase, corev1.PodSucceeded)
}

// The quota is on a class that no other test uses, as they share the namespace.
func TestAQuotaCountsClaims(t *testing.T) {
	s, class := join(t), uniqueName()
	limit, quotas := corev1.ResourceName(class+".storageclass.storage.k8s.io/persistentvolumeclaims"), s.client.CoreV1().ResourceQuotas(s.namespace)
	_, err := quotas.Create(t.Context(), &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: class}, Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{limit: resource.MustParse("1")}},
	}, metav1.CreateOptions{})
	must(t, err)
	eventually(t, "the quota is counted", func(ctx context.Context) bool {
		quota, err := quotas.Get(ctx, class, metav1.GetOptions{})
		return err == nil && len(quota.Status.Used) > 0
	})
	create := func(ctx context.Context, name string, dryRun ...string) error {
		claim := newClaim(class + name)
		claim.Spec.StorageClassName = &class
		_, err := s.claims().Create(ctx, claim, metav1.CreateOptions{DryRun: dryRun})
		return err
	}
	eventually(t, "the first claim is admitted", func(ctx context.Context) bool { return create(ctx, "-first") == nil })
	eventually(t, "the second is refused", func(ctx context.Context) bool {
		err := create(ctx, "-second", metav1.DryRunAll)
		return apierrors.IsForbidden(err) && strings.Contains(err.Error(), "exceeded quota")
	})
	must(t, s.claims().Delete(t.Context(), class+"-first", metav1.DeleteOptions{}))
	eventually(t, "its place is free again", func(ctx context.Context) bool { return create(ctx, "-second") == nil })
}

func TestEventsTellOfAPodsLife(t *testing.T) {
	s := join(t)
	p := s.create(t, newPod(obedient))
	p.awaitUp("main")
	must(t, s.pods().Delete(t.Context(), p.name, metav1.DeleteOptions{}))
	for _, reason := range []string{"Scheduled", "Started", "Killing"} {
		s.awaitEvent(t, p.name, reason, "")
	}

	unmounted := newPod("true")
	mount(unmounted, "settings", corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: named("absent")}})
	s.awaitEvent(t, s.create(t, unmounted).name, "FailedMount", `configmap "absent" not found`)
}
