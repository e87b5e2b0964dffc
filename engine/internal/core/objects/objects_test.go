package objects_test

import (
	"errors"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// failing answers each name with an error, and counts the questions.
type failing struct {
	errors map[string]error
	asked  int
}

func (f *failing) Object(ref objects.Ref) (*unstructured.Unstructured, error) {
	f.asked++
	return nil, f.errors[ref.Name]
}

func TestOnlyAFailureThatMayPassDropsThePass(t *testing.T) {
	lost, forbidden := errors.New("lost"), &objects.Refusal{Message: "forbidden", Permanent: true}
	source := &failing{errors: map[string]error{"lost": lost, "forbidden": forbidden}}
	var dropped []error
	access := objects.NewAccess(source, "ns", nil, func(err error) { dropped = append(dropped, err) })
	for range 2 {
		for name, want := range map[string]error{"absent": nil, "lost": nil, "forbidden": forbidden} {
			if _, err := access.Get(objects.ConfigMap(name)); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", name, err, want)
			}
		}
	}
	if source.asked != 3 || len(dropped) != 1 || !errors.Is(dropped[0], lost) {
		t.Errorf("asked %d times, and dropped the pass for %v", source.asked, dropped)
	}
}

func TestAWriteIsRepeatedUnlessItsRefusalIsPermanent(t *testing.T) {
	deletion := func(name, namespace string) objects.Write {
		return objects.Write{Verb: objects.Delete, Ref: objects.Ref{Kind: "K", Namespace: namespace, Name: name}}
	}
	access := objects.NewAccess(nil, "ns", map[string]objects.Refusal{
		deletion("quota", "ns").Key(): {Message: "quota"}, deletion("invalid", "ns").Key(): {Message: "invalid", Permanent: true},
	}, nil)
	for _, name := range []string{"new", "quota", "invalid", "new", "quota"} {
		if refusal := access.Ask(deletion(name, "")); (refusal == nil) != (name == "new") || refusal != nil && refusal.Message != name {
			t.Errorf("%s met %v", name, refusal)
		}
	}
	if w := access.Writes; len(w) != 2 || w[0].Key() != deletion("new", "ns").Key() || w[1].Name != "quota" {
		t.Errorf("the writes are %v", w)
	}
}
