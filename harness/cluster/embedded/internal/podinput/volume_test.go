package podinput

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/client-go/kubernetes/fake"
)

func TestALimitThatIsNotSetIsTheNodes(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	source := Source{
		Pod:         &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}},
		Allocatable: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("3")},
	}
	cores := corev1.DownwardAPIVolumeFile{Path: "cores", ResourceFieldRef: &corev1.ResourceFieldSelector{ContainerName: "main", Resource: "limits.cpu"}}
	volume := corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{cores}}}
	g.Expect(source.WriteVolume(t.Context(), corev1.Volume{VolumeSource: volume}, dir)).To(gomega.Succeed())
	g.Expect(os.ReadFile(filepath.Join(dir, "cores"))).To(gomega.BeEquivalentTo("3"))
}

func TestOnlyAnOptionalSecretMayBeMissing(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	source := Source{Client: fake.NewClientset(), Pod: &corev1.Pod{}}
	secret := &corev1.SecretVolumeSource{SecretName: "absent", Items: []corev1.KeyToPath{{Key: "key", Path: "file"}}}
	volume := corev1.Volume{VolumeSource: corev1.VolumeSource{Secret: secret}}
	g.Expect(source.WriteVolume(t.Context(), volume, dir)).To(gomega.MatchError(`secret "absent" not found`))
	secret.Optional = new(true)
	g.Expect(source.WriteVolume(t.Context(), volume, dir)).To(gomega.Succeed())
	g.Expect(os.ReadDir(dir)).To(gomega.BeEmpty())
}
