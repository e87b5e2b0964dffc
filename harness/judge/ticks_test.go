package judge_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
)

const (
	falseClaim      = "apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\nexpect: {holds: ['1 == 2']}\n---\napiVersion: argoproj.io/v1alpha1\n"
	ofAWorkflow     = falseClaim + "kind: Workflow"
	ofACronWorkflow = falseClaim + "kind: CronWorkflow\nmetadata: {name: job}\nspec: {schedules: ['@every 2s']}"
)

func TestALateAPIServerExcusesAClaimOnlyBesideASchedule(t *testing.T) {
	for _, c := range []struct {
		file      string
		source    history.LagSource
		reactions float64
		want      judge.Outcome
	}{
		{ofACronWorkflow, history.LagAPI, 1, judge.Inconclusive}, {ofACronWorkflow, history.LagAPI, 0.5, judge.Failed},
		{ofACronWorkflow, history.LagCPU, 1, judge.Failed}, {ofAWorkflow, history.LagAPI, 1, judge.Failed},
	} {
		h := calm(t, exhaustLimit)
		h.lag(h.end(), c.source, time.Duration(c.reactions*float64(h.Reaction)))
		h.Expect(judge.Judge(h.parse([]byte(c.file)), h.History, judge.Options{}).Outcome).To(gomega.Equal(c.want), "%+v", c)
	}
}

func TestAFirstWorkflowThatLagKeptBackExcusesThePlay(t *testing.T) {
	for _, c := range []struct {
		late, lag int
		want      judge.Outcome
	}{{3, 3, judge.Inconclusive}, {3, 1, judge.Failed}, {1, 3, judge.Failed}} {
		h := calm(t, exhaustLimit)
		created := time.Date(2030, 1, 1, 0, 0, 30, 0, time.UTC)
		h.revise(h.end(), fmt.Sprintf(`{"metadata": {"creationTimestamp": %q, "annotations": {"workflows.argoproj.io/scheduled-time": %q}}}`,
			created.Format(time.RFC3339), created.Add(-time.Duration(c.late)*h.Reaction).Format(time.RFC3339)))
		h.lag(h.after("the workflow is Running"), history.LagCPU, time.Duration(c.lag)*h.Reaction)
		h.Expect(judge.Judge(h.parse([]byte(ofACronWorkflow)), h.History, judge.Options{}).Outcome).To(gomega.Equal(c.want), "%+v", c)
	}
}
