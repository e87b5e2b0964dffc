package resource_test

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

// recorder notes what is created and deleted. Any other request panics.
type recorder struct {
	resource.Cluster
	writes []string
}

func (*recorder) Kind(word string) (schema.GroupVersionKind, error) {
	return schema.GroupVersionKind{Kind: word}, nil
}

func (r *recorder) Create(object *resource.Object, options resource.WriteOptions) (*resource.Object, error) {
	r.writes = append(r.writes, fmt.Sprintf("%s/%s %s", object.GetNamespace(), object.GetName(), options.FieldValidation))
	return object, nil
}

func (r *recorder) Delete(ref resource.Ref, options metav1.DeleteOptions) error {
	r.writes = append(r.writes, fmt.Sprintf("%s/%s %s", ref.Namespace, ref, *options.PropagationPolicy))
	return nil
}

const one = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {size: '3'}}"

func act(r api.Resource, outputs ...api.Parameter) (writes string, values []string, err error) {
	job, err := resource.Prepare(&task.Task{Namespace: "home", Resource: &r, Outputs: outputs}, []byte(r.Manifest))
	if err != nil {
		return "", nil, err
	}
	cluster := &recorder{}
	object, err := job.Act(cluster)
	if err == nil {
		values, err = job.Outputs(object)
	}
	return strings.Join(cluster.writes, ", "), values, err
}

func TestFlagsAndManifestsNameTheirObjects(t *testing.T) {
	for _, each := range []struct{ action, flags, manifest, want string }{
		{"create", "", one, "home/a Strict"},
		{"create", "-n away --validate=false", "\ufeff---\r\n# nothing\r\n---\r\n" + one + "\r\n---\r\n", "away/a Ignore"},
		{"delete", "--wait=false", one + "\n---\n{apiVersion: v1, kind: Secret, metadata: {name: b, namespace: away}}", "home/ConfigMap a Background, away/Secret b Background"},
		{"delete", "cm/a job/b --wait=false --cascade=orphan", "", "home/cm a Orphan, home/job b Orphan"},
		{"delete", "--wait=false cm,job a", "", "home/cm a Background, home/job a Background"},
	} {
		if got, _, err := act(api.Resource{Action: each.action, Flags: strings.Fields(each.flags), Manifest: each.manifest}); got != each.want || err != nil {
			t.Errorf("%v: wrote %q, with the error %v", each, got, err)
		}
	}
}

func TestAMistakeIsNamedBeforeAnythingIsWritten(t *testing.T) {
	for want, r := range map[string]api.Resource{
		"not valid YAML":               {Action: "create", Manifest: "a: ["},
		"an apiVersion and a kind":     {Action: "create", Manifest: "data: {password: hunter2}"},
		"one object, not 2":            {Action: "apply", Manifest: one + "\n---\n" + one},
		"one object, not 0":            {Action: "create"},
		"but the flags have":           {Action: "create", Flags: []string{"-n", "x"}, Manifest: "{apiVersion: v1, kind: Pod, metadata: {namespace: z}}"},
		"needs metadata.name":          {Action: "apply", Manifest: "{apiVersion: v1, kind: Pod, metadata: {generateName: a}}"},
		"successCondition":             {Action: "create", Manifest: one, SuccessCondition: "a >> 1"},
		"implement the flag --dry-run": {Action: "create", Manifest: one, Flags: []string{"--dry-run=server"}},
		"implement the flag -f":        {Action: "create", Flags: []string{"-f", "x"}},
		"mergeStrategy must be":        {Action: "patch", Manifest: one, MergeStrategy: "deep"},
		"a JSON patch names no":        {Action: "patch", Manifest: "[]", MergeStrategy: "json"},
		"needs one object":             {Action: "get", Flags: []string{"cm"}},
		"leaves no object":             {Action: "delete", Manifest: one, FailureCondition: "a"},
		"not from both":                {Action: "delete", Manifest: one, Flags: []string{"cm", "--all"}},
		"to delete a cm, give":         {Action: "delete", Flags: []string{"cm", "--selector", " "}},
		"delete a cm, give either":     {Action: "delete", Flags: []string{"cm", "--selector", ""}},
		"delete a job, give either":    {Action: "delete", Flags: []string{"job", ""}},
		"delete a Pod, give either":    {Action: "delete", Manifest: "{apiVersion: v1, kind: Pod}", Flags: []string{"--all"}},
		"action must be one of":        {Action: "scale"},
	} {
		if writes, _, err := act(r); writes != "" || err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("wrote %q with the error %v, want only %q", writes, err, want)
		}
	}
}

func TestAFilterIsConfined(t *testing.T) {
	t.Setenv("PRIVATE", "value")
	for filter, want := range map[string]string{
		".data.size | tonumber + 1": "[4] <nil>",
		"$ENV.PRIVATE":              "[null] <nil>",
		"range(1e9)":                "larger than",
		".data.size + 1":            "cannot add",
		"(":                         "output parameter p",
	} {
		_, values, err := act(api.Resource{Action: "create", Manifest: one}, api.Parameter{Name: "p", ValueFrom: &api.ValueFrom{JQFilter: filter}})
		if !strings.Contains(fmt.Sprint(values, err), want) {
			t.Errorf("%s gives %.40q and %v, want %q", filter, values, err, want)
		}
	}
}
