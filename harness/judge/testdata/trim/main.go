// Command trim copies a history from standard input to standard output, less what the judge does not read.
package main

import (
	"log"
	"os"
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// keep names the fields to keep. Nil keeps all, and the key * stands for any.
type keep map[string]keep

var (
	metadata = keep{
		"name": nil, "creationTimestamp": nil, "deletionTimestamp": nil,
		"labels":      {replay.Prefix + "workflow": nil, replay.Prefix + "completed": nil},
		"annotations": {replay.Prefix + "node-name": nil},
	}
	values = keep{"parameters": {"name": nil, "value": nil}, "result": nil, "exitCode": nil}
	node   = keep{
		"id": nil, "name": nil, "type": nil, "boundaryID": nil, "templateName": nil, "children": nil, "nodeFlag": nil, "daemoned": nil,
		"phase": nil, "message": nil, "startedAt": nil, "finishedAt": nil, "inputs": values, "outputs": values,
	}
	container = keep{"name": nil, "state": {"*": {"reason": nil, "exitCode": nil, "startedAt": nil, "finishedAt": nil}}}
	kinds     = map[string]keep{
		history.KindPod: {"metadata": metadata, "status": {"phase": nil, "containerStatuses": container, "initContainerStatuses": container}},
		history.KindWorkflow: {"metadata": metadata, "spec": nil, "status": {
			"phase": nil, "message": nil, "startedAt": nil, "finishedAt": nil, "progress": nil, "conditions": nil, "outputs": values, "nodes": {"*": node},
		}},
	}
)

func (k keep) of(value any) any {
	if k == nil {
		return value
	}
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i := range value {
			list[i] = k.of(value[i])
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key := range value {
			if inner, isKept := k[key]; isKept {
				object[key] = inner.of(value[key])
			} else if inner, isKept := k["*"]; isKept {
				object[key] = inner.of(value[key])
			}
		}
		return object
	}
	return value
}

func main() {
	h, err := history.Read(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	trimmed := &history.History{Header: h.Header}
	var uids []string
	whole, kept, sequences := map[string]map[string]any{}, map[string]map[string]any{}, map[int]int{}
	for i, event := range h.Events {
		if change := event.Change; change != nil {
			uid := change.UID
			if whole[uid] == nil {
				uids = append(uids, uid)
			}
			whole[uid] = history.ApplyPatch(whole[uid], change.Patch)
			now := history.ApplyPatch(nil, kinds[change.Kind].of(whole[uid]).(map[string]any))
			change.UID, change.Patch, kept[uid] = strconv.Itoa(slices.Index(uids, uid)+1), history.MergePatch(kept[uid], now), now
			if len(change.Patch) == 0 && !change.Deleted {
				continue
			}
		}
		if event.Mark != nil {
			event.Mark.Sequence = sequences[event.Mark.Sequence]
		}
		trimmed.Events = append(trimmed.Events, event)
		sequences[i+1] = len(trimmed.Events)
	}
	if err := trimmed.Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
