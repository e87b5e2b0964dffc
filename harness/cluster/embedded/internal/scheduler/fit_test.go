package scheduler

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestMisfit(t *testing.T) {
	cpu := func(amount string) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(amount)}
	}
	requesting := func(amount string) corev1.PodSpec {
		return corev1.PodSpec{Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: cpu(amount)}}}}
	}
	tainted := corev1.NodeSpec{Taints: []corev1.Taint{{Key: "busy", Effect: corev1.TaintEffectNoSchedule}}}
	for name, test := range map[string]struct {
		pod  corev1.PodSpec
		node corev1.NodeSpec
		want string
	}{
		"matching selector": {pod: corev1.PodSpec{NodeSelector: map[string]string{"zone": "a"}}},
		"other selector":    {pod: corev1.PodSpec{NodeSelector: map[string]string{"zone": "b"}}, want: "1 node(s) didn't match Pod's node affinity/selector"},
		"whole node":        {pod: requesting("2")},
		"too large":         {pod: requesting("2001m"), want: "1 Insufficient cpu"},
		"cordoned":          {node: corev1.NodeSpec{Unschedulable: true}, want: "1 node(s) were unschedulable"},
		"tainted":           {node: tainted, want: "1 node(s) had untolerated taint(s)"},
		"tolerant":          {node: tainted, pod: corev1.PodSpec{Tolerations: []corev1.Toleration{{Key: "busy", Operator: corev1.TolerationOpExists}}}},
	} {
		node := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"zone": "a"}},
			Spec:       test.node, Status: corev1.NodeStatus{Allocatable: cpu("2")},
		}
		if got := misfit(&corev1.Pod{Spec: test.pod}, node); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
