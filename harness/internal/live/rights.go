package live

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Role holds a service account with every right that a run needs, as manifests for any namespace.
//
//go:embed role.yaml
var Role string

// right is leave to do one thing to a resource.
type right struct {
	verb        string
	resource    schema.GroupResource
	subresource string
	clusterWide bool
}

func rightsTo(resource schema.GroupVersionResource, verbs ...string) []right {
	rights := make([]right, len(verbs))
	for i, verb := range verbs {
		rights[i] = right{verb: verb, resource: resource.GroupResource()}
	}
	return rights
}

func rightsOn(mapping *meta.RESTMapping, verbs ...string) []right {
	rights := rightsTo(mapping.Resource, verbs...)
	for i := range rights {
		rights[i].clusterWide = mapping.Scope.Name() == meta.RESTScopeNameRoot
	}
	return rights
}

func baseRights() []right {
	heartbeat := rightsTo(schema.GroupVersionResource{Resource: "configmaps"}, "create", "patch", "delete")
	return slices.Concat(rightsTo(workflows, "create", "get", "list", "watch", "delete"), rightsTo(pods, "list", "watch"), heartbeat)
}

// stepRights are those that the API's user actions take, whichever client performs them.
func stepRights(step scenario.Step) []right {
	switch verb, _ := step.UserAction(); {
	case step.Finish != nil:
		return []right{{verb: "create", resource: pods.GroupResource(), subresource: "exec"}}
	case step.DeletePod != nil:
		return rightsTo(pods, "delete")
	case step.FailPull != nil:
		return rightsTo(pods, "patch")
	case step.EvictPod != nil:
		return []right{{verb: "create", resource: pods.GroupResource(), subresource: "eviction"}}
	case verb == history.VerbRetry:
		return append(rightsTo(workflows, "update"), rightsTo(pods, "delete")...)
	case verb == "suspend", verb == "resume":
		return rightsTo(workflows, "update")
	case verb == "stop", verb == "terminate":
		return rightsTo(workflows, "update", "patch")
	}
	return nil
}

// Lacks names what the cluster lacks for a scenario, or returns "".
func (n *Namespace) Lacks(ctx context.Context, s *scenario.Scenario) (string, error) {
	if len(s.Stubs) > 0 {
		return "stubs, which only the simulated cluster has", nil
	}
	if lacking := n.lacksForFaults(s); lacking != "" {
		return lacking, nil
	}
	if lacking, err := n.lacksForStore(ctx, s); lacking != "" || err != nil {
		return lacking, err
	}
	if lacking, err := n.lacksForClaims(ctx, s); lacking != "" || err != nil {
		return lacking, err
	}
	var rights []right
	for _, step := range s.Steps {
		rights = append(rights, stepRights(step)...)
	}
	for _, manifest := range s.Manifests {
		kind := manifest.GroupVersionKind()
		mapping, err := n.mapper.RESTMapping(kind.GroupKind(), kind.Version)
		if meta.IsNoMatchError(err) && manifest.Alias == "" {
			return "the kind " + kind.GroupKind().String(), nil
		} else if err != nil {
			return "", err
		}
		verbs := []string{"create", "delete"}
		if slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Patch != nil && step.Patch.Selects(manifest) }) {
			verbs = append(verbs, "patch")
		}
		rights = append(rights, rightsOn(mapping, verbs...)...)
	}
	for _, kind := range s.Observed() {
		mapping, err := n.mapper.RESTMapping(kind)
		if meta.IsNoMatchError(err) {
			return "the kind " + kind.String(), nil
		} else if err != nil {
			return "", err
		}
		rights = append(rights, rightsOn(mapping, "list", "watch")...)
		if s.Go == nil { // What the engine makes for a file is removed afterwards.
			rights = append(rights, rightsOn(mapping, "delete")...)
		}
	}
	if s.ReadsLogs() {
		rights = append(rights, right{verb: "get", resource: pods.GroupResource(), subresource: "log"})
	}
	return n.firstMissing(ctx, rights)
}

// allMissing names every right that we lack, so that one visit to an administrator is enough.
func (n *Namespace) allMissing(ctx context.Context, rights []right) (string, error) {
	var all []string
	for _, needed := range rights {
		missing, err := n.firstMissing(ctx, []right{needed})
		if err != nil {
			return "", err
		} else if missing != "" {
			all = append(all, strings.TrimSuffix(strings.TrimPrefix(missing, "the right to "), " in the namespace "+n.namespace))
		}
	}
	if len(all) == 0 {
		return "", nil
	}
	return fmt.Sprintf("the right to %s in the namespace %s", strings.Join(all, ", "), n.namespace), nil
}

func (n *Namespace) firstMissing(ctx context.Context, rights []right) (string, error) {
	for _, needed := range rights {
		attributes := authorizationv1.ResourceAttributes{
			Verb: needed.verb, Group: needed.resource.Group, Resource: needed.resource.Resource, Subresource: needed.subresource,
		}
		where := "in the whole cluster"
		if !needed.clusterWide {
			attributes.Namespace, where = n.namespace, "in the namespace "+n.namespace
		}
		if allowed, err := n.allowed(ctx, needed, attributes); err != nil {
			return "", fmt.Errorf("ask the cluster for our rights: %w", err)
		} else if !allowed {
			resource := strings.TrimSuffix(needed.resource.String()+"/"+needed.subresource, "/")
			return fmt.Sprintf("the right to %s %s %s", needed.verb, resource, where), nil
		}
	}
	return "", nil
}

func (n *Namespace) allowed(ctx context.Context, needed right, attributes authorizationv1.ResourceAttributes) (bool, error) {
	n.mutex.Lock()
	allowed, asked := n.rights[needed]
	n.mutex.Unlock()
	if asked {
		return allowed, nil
	}
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &attributes}}
	review, err := n.clients.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
	if err != nil {
		return false, err
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.rights[needed] = review.Status.Allowed
	return review.Status.Allowed, nil
}
