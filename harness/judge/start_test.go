package judge_test

import (
	"fmt"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
)

func TestAContainerThatTheNodeCouldNotStartIsNotTheEnginesFault(t *testing.T) {
	for message, want := range map[string]judge.Outcome{
		"unable to start container process: connection reset by peer":                    judge.Inconclusive,
		`unable to start container process: exec: "nonesuch": executable file not found`: judge.Failed,
	} {
		h := calm(t, exhaustLimit)
		h.change(h.end(), history.KindPod, replay.Final(h.History).Pods[0].UID,
			fmt.Sprintf(`{"status": {"initContainerStatuses": [{"name": "init", "state": {"terminated": {"reason": "StartError", "message": %q}}}]}}`, message))
		h.Expect(h.against("expect: {phase: Succeeded}").Outcome).To(gomega.Equal(want), message)
	}
}
