package kind

import (
	"context"
	"fmt"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/wfconform/wfconform/harness/cluster"
)

const (
	// silenced is the annotation of a pod on which its node may no longer report.
	silenced = "wfconform/node-is-silent"
	refusal  = "a fault of wfconform keeps the node from reporting on this pod"
)

// silence returns the pod once the API server refuses its node's reports.
func silence(ctx context.Context, clients kubernetes.Interface, ref cluster.PodRef) (*corev1.Pod, error) {
	if err := addSilencer(ctx, clients, ref.Namespace); err != nil {
		return nil, fmt.Errorf("add a ValidatingAdmissionPolicy, which needs Kubernetes 1.30: %w", err)
	}
	pods := clients.CoreV1().Pods(ref.Namespace)
	annotation := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:"true"}}}`, ref.UID, silenced)
	if _, err := pods.Patch(ctx, ref.Name, types.MergePatchType, annotation, metav1.PatchOptions{}); err != nil {
		return nil, err
	}
	// A new policy takes up to a second to come into force. It refuses a dry run too, which shows when.
	err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		_, err := pods.Patch(ctx, ref.Name, types.MergePatchType, []byte("{}"), metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}}, "status")
		if err != nil && strings.Contains(err.Error(), refusal) {
			return true, nil
		}
		return false, err
	})
	if err != nil {
		return nil, err
	}
	return pods.Get(ctx, ref.Name, metav1.GetOptions{})
}

// addSilencer adds the policy for one namespace. The namespace owns it, so that it never outlasts a run.
func addSilencer(ctx context.Context, clients kubernetes.Interface, name string) error {
	namespace, err := clients.CoreV1().Namespaces().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta := metav1.ObjectMeta{
		Name:            "wfconform-silence-" + string(namespace.UID),
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: name, UID: namespace.UID}},
	}
	reports := admissionv1.RuleWithOperations{
		Operations: []admissionv1.OperationType{admissionv1.Update},
		Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods/status"}},
	}
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{
			NamespaceSelector: metav1.SetAsLabelSelector(map[string]string{corev1.LabelMetadataName: name}),
			ResourceRules:     []admissionv1.NamedRuleWithOperations{{RuleWithOperations: reports}},
		},
		Validations: []admissionv1.Validation{{
			Expression: fmt.Sprintf(`!(has(oldObject.metadata.annotations) && %q in oldObject.metadata.annotations) || `+
				`!request.dryRun && !request.userInfo.username.startsWith("system:node:")`, silenced),
			Message: refusal,
		}},
	}}
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
		PolicyName: meta.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
	}}
	admission := clients.AdmissionregistrationV1()
	if _, err := admission.ValidatingAdmissionPolicies().Create(ctx, policy, metav1.CreateOptions{}); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	_, err = admission.ValidatingAdmissionPolicyBindings().Create(ctx, binding, metav1.CreateOptions{})
	return client.IgnoreAlreadyExists(err)
}
