package record

import (
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

const (
	scheduledTime = replay.Prefix + "scheduled-time"
	// someTick stands for the scheduled time. A fixed one gives the same result in every play.
	someTick = "2030-01-01T00:00:00Z"
)

// startedBy makes the Workflow that one tick of a CronWorkflow would, so that no play waits for the schedule.
func startedBy(cron node) node {
	metadata := mapping().Set("generateName", text(nameOf(cron)+"-"))
	for _, group := range []string{"labels", "annotations"} {
		if entries := cron.At("spec", "workflowMetadata", group); entries.IsMapping() {
			metadata.Set(group, entries)
		}
	}
	metadata.Ensure("annotations", mapping()).Set(scheduledTime, text(someTick))
	metadata.Ensure("labels", mapping()).Set(replay.Prefix+"cron-workflow", text(nameOf(cron)))
	return newManifest(history.KindWorkflow).Set("metadata", metadata).Set("spec", cron.At("spec", "workflowSpec"))
}

// isReadBySpecs reports a label or an annotation of the engine's that a spec may depend on.
func isReadBySpecs(key string) bool {
	return slices.Contains([]string{replay.Prefix + "configmap-type", replay.Prefix + "cron-workflow", scheduledTime}, key)
}
