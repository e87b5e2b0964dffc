package check

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/check/standin"
)

const (
	quotaKind, quotaName    = "ResourceQuota", "room"
	rivalName, followerName = "rival", "follower"
)

func (s setting) controller() map[string]string {
	if s.kind == noTurn {
		return map[string]string{"parallelism": "1"}
	}
	return nil
}

// neighbours are the manifests that the setting adds.
func (p *play) neighbours() (manifests []standin.Object) {
	rival := func(number int, locks standin.Object) standin.Object {
		spec := standin.Object{"entrypoint": "hold", "templates": []any{standin.Object{"name": "hold", "suspend": standin.Object{}}}}
		if len(locks) > 0 {
			spec["synchronization"] = locks
		}
		return standin.Manifest(history.KindWorkflow, fmt.Sprint(rivalName, number+1), spec)
	}
	switch p.setting.kind {
	case noTurn:
		return []standin.Object{rival(0, nil)}
	case locksTaken:
		for number := range standin.MostHolders {
			if locks := p.locksOfRival(number); len(locks) > 0 {
				manifests = append(manifests, rival(number, locks))
			}
		}
	case cacheFilled:
		earlier := p.workflow()
		earlier["metadata"].(standin.Object)["name"] = earlierName
		return []standin.Object{earlier}
	case underQuota:
		return []standin.Object{{"apiVersion": "v1", "kind": quotaKind, "metadata": standin.Object{"name": quotaName}, "spec": roomFor(p.setting.claims)}}
	}
	return manifests
}

// followers are submitted by a scenario after the workflow's end, to see that it has given up its turn.
func (p *play) followers() []standin.Object {
	if p.setting.kind != noTurn {
		return nil
	}
	template := standin.Object{"name": "pass", "suspend": standin.Object{"duration": "0"}}
	return []standin.Object{standin.Manifest(history.KindWorkflow, followerName, standin.Object{"entrypoint": "pass", "templates": []any{template}})}
}

func roomFor(claims int) standin.Object {
	return standin.Object{"hard": standin.Object{"persistentvolumeclaims": fmt.Sprint(claims)}}
}

// locksOfRival takes the names that a status gives to locks. The rivals together leave no place free.
func (p *play) locksOfRival(number int) standin.Object {
	locks := standin.Object{}
	for _, lock := range p.setting.locks {
		kind, entry, limit := "semaphores", standin.Object{}, 1
		if _, name, isMutex := strings.Cut(lock, "/Mutex/"); isMutex {
			kind, entry["name"] = "mutexes", name
		} else {
			key := lock[strings.LastIndexByte(lock, '/')+1:]
			entry["configMapKeyRef"], limit = standin.Object{"name": standin.LimitsName, "key": key}, p.bundle.Limit(key)
		}
		if list, _ := locks[kind].([]any); number < limit {
			locks[kind] = append(list, entry)
		}
	}
	return locks
}

// prepareSetting brings it about before the workflow is submitted, and ends it a while later unless it lasts.
func (p *play) prepareSetting() {
	var rivals []string
	for _, manifest := range p.neighbours() {
		p.create(manifest)
		switch name := manifest["metadata"].(standin.Object)["name"].(string); name {
		case quotaName:
		case earlierName:
			p.name, p.alias = name, name
			for wf := p.world.Workflow(name); wf != nil && !wf.Status.Phase.Finished() && p.world.Step(); {
				wf = p.world.Workflow(name)
			}
			p.add(scenario.Step{Await: &scenario.Await{Subject: p.subject(), Event: event("completed", name)}})
			p.name, p.alias, p.locks = standin.Name, "", nil
		default:
			rivals = append(rivals, name)
			p.add(scenario.Step{Await: &scenario.Await{Subject: scenario.Subject{Workflow: name}, Node: "$" + name, Phase: history.Running}})
		}
	}
	if p.setting.kind == alone {
		return
	}
	for until := p.world.Now().Add(podTime); p.world.StepBefore(until); {
		continue
	}
	p.add(scenario.Step{Submit: &scenario.Subject{}})
	wait := slowTime
	if p.setting.lasts {
		wait = longTime
	}
	p.world.After(wait, func() { p.endSetting(rivals) })
}

func (p *play) endSetting(rivals []string) {
	if wf := p.world.Workflow(p.name); wf != nil && !wf.Status.Phase.Finished() {
		p.awaitCalm(wf)
	} else if rivals != nil {
		p.add(scenario.Step{Await: &scenario.Await{Event: event("completed", "")}})
	}
	for _, name := range rivals {
		p.add(scenario.Step{Resume: &scenario.UserAction{Subject: scenario.Subject{Workflow: name}}})
		_, err := p.world.Act(resume, name, world.ActionOptions{})
		p.world.Halt(err)
	}
	if p.setting.kind == underQuota && !p.setting.lasts {
		const plenty = 99
		p.add(scenario.Step{Patch: &scenario.Patch{Kind: quotaKind, Name: quotaName, Merge: standin.Object{"spec": roomFor(plenty)}}})
		p.world.Halt(p.world.Patch(quotaKind, quotaName, fmt.Appendf(nil, `{"spec": {"hard": {"persistentvolumeclaims": "%d"}}}`, plenty)))
		p.world.Wake()
	}
}

// takeSchedule lets a CronWorkflow tick a few times. Its workflows end at once, as the other paths see to them.
func takeSchedule(ctx context.Context, bundle *standin.Bundle) *play {
	const mostTicks = 6
	p := newPlay(ctx, bundle, Path{words: []string{"the schedule comes due"}})
	if p.err != nil {
		return p
	}
	defer p.world.Close()
	p.isSchedule = true
	cron := standin.Copy(bundle.Cron)
	pause := standin.Object{"name": "pause", "suspend": standin.Object{"duration": time.Second.String()}}
	cron["spec"].(standin.Object)["workflowSpec"] = standin.Object{"entrypoint": "pause", "templates": []any{pause}}
	p.create(cron)
	for len(p.decisions) < mostTicks && p.world.Step() {
		continue
	}
	return p
}
