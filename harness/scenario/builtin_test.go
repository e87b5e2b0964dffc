package scenario_test

import (
	"testing"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario"
)

func TestBuiltInScenariosLintClean(t *testing.T) {
	if _, err := scenario.Load(fixtures.FS(), "fixtures"); err != nil {
		t.Error(err)
	}
}
