package contract_test

import (
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
)

func named(name string) corev1.LocalObjectReference { return corev1.LocalObjectReference{Name: name} }

func (s *testCluster) configMap(t *testing.T, name string, data map[string]string) {
	t.Helper()
	_, err := s.client.CoreV1().ConfigMaps(s.namespace).Create(t.Context(),
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: data}, metav1.CreateOptions{})
	must(t, err)
}

func (s *testCluster) secret(t *testing.T, name string, data map[string]string) {
	t.Helper()
	_, err := s.client.CoreV1().Secrets(s.namespace).Create(t.Context(),
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, StringData: data}, metav1.CreateOptions{})
	must(t, err)
}

// mount adds a volume, which main sees at /NAME.
func mount(pod *corev1.Pod, name string, source corev1.VolumeSource) {
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	main := &pod.Spec.Containers[0]
	main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: "/" + name})
}

func withScratch(pod *corev1.Pod) *corev1.Pod {
	mount(pod, "scratch", corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	return pod
}

func TestEnvironment(t *testing.T) {
	s, pod := join(t), limited(`echo "$NAME $LABEL $MEMORY $FROM_KEY $SECRET ${ABSENT-unset} $JOINED $HOSTNAME"; echo "$0" "$1" "$2"`)
	s.configMap(t, pod.Name, map[string]string{"KEY": "mapped"})
	s.secret(t, pod.Name, map[string]string{"key": "hidden"})
	pod.Labels = map[string]string{"colour": "green"}
	field := func(path string) *corev1.EnvVarSource {
		return &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: path}}
	}
	main := &pod.Spec.Containers[0]
	main.Args = []string{"$(LABEL)", "$$(LABEL)", "$(UNKNOWN)"}
	main.EnvFrom = []corev1.EnvFromSource{{Prefix: "FROM_", ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: named(pod.Name)}}}
	main.Env = []corev1.EnvVar{
		{Name: "NAME", ValueFrom: field("metadata.name")},
		{Name: "LABEL", ValueFrom: field("metadata.labels['colour']")},
		{Name: "MEMORY", ValueFrom: &corev1.EnvVarSource{
			ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: "limits.memory", Divisor: resource.MustParse("1Mi")},
		}},
		{Name: "SECRET", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: named(pod.Name), Key: "key"}}},
		{Name: "ABSENT", ValueFrom: &corev1.EnvVarSource{
			SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: named("absent"), Key: "key", Optional: ptr.To(true)},
		}},
		{Name: "JOINED", Value: "$(LABEL)-$(FROM_KEY)"},
	}
	equal(t, "output", s.output(t, pod), pod.Name+" green 32 mapped hidden unset green-mapped "+pod.Name+"\ngreen $(LABEL) $(UNKNOWN)\n")
}

func TestVolumesOfAPIData(t *testing.T) {
	s, pod := join(t), newPod(`cat /config/key /secret/deep/file /about/labels /single; touch /config/new 2>/dev/null || echo " read-only"`)
	s.configMap(t, pod.Name, map[string]string{"key": "mapped "})
	s.secret(t, pod.Name, map[string]string{"key": "hidden "})
	pod.Labels = map[string]string{"colour": "green"}
	mount(pod, "config", corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: named(pod.Name)}})
	mount(pod, "secret", corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{
		SecretName: pod.Name, Items: []corev1.KeyToPath{{Key: "key", Path: "deep/file"}},
	}})
	mount(pod, "about", corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{
		Items: []corev1.DownwardAPIVolumeFile{{Path: "labels", FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['colour']"}}},
	}})
	main := &pod.Spec.Containers[0]
	main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: "config", MountPath: "/single", SubPath: "key"})
	equal(t, "output", s.output(t, pod), "mapped hidden greenmapped  read-only\n")
}

func TestImageVolume(t *testing.T) {
	pod := newPod(`/image/bin/echo whole; /part/echo part; for f in /image/new /image/tmp/new /image/bin/new /part/new; do touch $f 2>/dev/null && echo $f; done; true`)
	main := &pod.Spec.Containers[0]
	mount(pod, "image", corev1.VolumeSource{Image: &corev1.ImageVolumeSource{Reference: main.Image, PullPolicy: main.ImagePullPolicy}})
	main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: "image", MountPath: "/part", SubPath: "bin"})
	equal(t, "output", join(t).output(t, pod), "whole\npart\n")
}

func TestVolumeOfAnUnknownImage(t *testing.T) {
	pod := newPod("true")
	mount(pod, "image", corev1.VolumeSource{Image: &corev1.ImageVolumeSource{Reference: "registry.invalid/absent:1"}})
	join(t).create(t, pod).awaitState("Pending main=ImagePullBackOff")
}

func TestContainersShareVolumesButNotTheirRoots(t *testing.T) {
	pod := withScratch(newPod(`/scratch/part/script; [ -e /private ] || echo private`))
	pod.Spec.InitContainers = []corev1.Container{shell("setup", `set -e; touch /private; printf '#!/bin/sh\necho shared\n' > /out/script; chmod +x /out/script`)}
	pod.Spec.InitContainers[0].VolumeMounts = []corev1.VolumeMount{{Name: "scratch", MountPath: "/out", SubPath: "part"}}
	equal(t, "output", join(t).output(t, pod), "shared\nprivate\n")
}

func TestSecurityContext(t *testing.T) {
	pod := withScratch(newPod(`id -u; id -g; touch /scratch/file && echo volume; touch /tmp/file 2>/dev/null || echo read-only; ` + held))
	pod.Spec.SecurityContext = &corev1.PodSecurityContext{RunAsNonRoot: ptr.To(true), RunAsUser: ptr.To[int64](8737), RunAsGroup: ptr.To[int64](55)}
	pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{ReadOnlyRootFilesystem: ptr.To(true)}
	p := join(t).up(t, pod)
	equal(t, "output", p.logs(corev1.PodLogOptions{}), "8737\n55\nvolume\nread-only\nup\n")
	got, err := p.exec("main", "", "id", "-u")
	must(t, err)
	equal(t, "user of exec", got.stdout, "8737\n")
}

func TestServiceAccountToken(t *testing.T) {
	s := join(t)
	p := s.up(t, newPod(obedient))
	read := func(name string) string {
		got, err := p.exec("main", "", "cat", "/var/run/secrets/kubernetes.io/serviceaccount/"+name)
		must(t, err)
		return got.stdout
	}
	equal(t, "namespace", read("namespace"), s.namespace)
	client := kubernetes.NewForConfigOrDie(&rest.Config{
		Host: s.config.Host, BearerToken: read("token"), TLSClientConfig: rest.TLSClientConfig{CAData: []byte(read("ca.crt"))},
	})
	review, err := client.AuthenticationV1().SelfSubjectReviews().Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	must(t, err)
	user := review.Status.UserInfo
	equal(t, "user", user.Username, "system:serviceaccount:"+s.namespace+":default")
	equal(t, "bound pod", strings.Join(user.Extra["authentication.kubernetes.io/pod-name"], ""), p.name)
	if _, err := client.CoreV1().Secrets(s.namespace).List(t.Context(), metav1.ListOptions{}); !apierrors.IsForbidden(err) {
		t.Errorf("listing secrets without the right: %v", err)
	}
}
