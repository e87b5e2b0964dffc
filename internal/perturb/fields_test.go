package perturb_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
)

func TestEveryKindOfExpectationIsPerturbed(t *testing.T) {
	for structure, perturbed := range map[reflect.Type]string{
		reflect.TypeFor[scenario.Expectations](): "advisory at deletedBy either holds keptUntil maxLivePods mayBeRejected message nodes order outputs phase pods timing tree workflows",
		reflect.TypeFor[scenario.ExpectedNode](): "inputs message outputs pods result",
	} {
		for field := range format.FieldsOf(structure) {
			if !slices.Contains(strings.Fields(perturbed), field) {
				t.Errorf("nothing perturbs `%s` of %s: make it false in expect.go, and then list it here", field, structure)
			}
		}
	}
}
