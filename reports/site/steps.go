package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// A command's word has the name of a shell variable between two of these. No argument can hold one otherwise.
const variableMark = "\x00"

const (
	namespace = variableMark + "NAMESPACE" + variableMark
	pod       = variableMark + "POD" + variableMark
)

func variableOf(alias string) string {
	return "WF_" + strings.ToUpper(strings.ReplaceAll(alias, "-", "_"))
}

// shellLine quotes all but the variables.
func shellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		for j, part := range strings.Split(word, variableMark) {
			if j%2 == 1 {
				quoted[i] += `"$` + part + `"`
			} else if part != "" || word == "" {
				// Only a line's first word would be quoted for its =.
				quoted[i] += strings.TrimPrefix(format.ShellLine([]string{"x", part}), "x ")
			}
		}
	}
	return strings.Join(quoted, " ")
}

func (c *cook) add(text string, command ...string) {
	c.Steps = append(c.Steps, step{text, shellLine(command)})
}

// nameOf is a Workflow's name, or the variable that holds one which the engine chooses.
func (c *cook) nameOf(alias string) string {
	return cmp.Or(c.names[alias], variableMark+variableOf(alias)+variableMark)
}

func (c *cook) workflow(alias string) string { return "workflow/" + c.nameOf(alias) }

// called is how a sentence names a Workflow.
func (c *cook) called(alias string) string {
	if len(c.scenario.Aliases()) == 1 {
		return "the workflow"
	}
	if name := c.names[alias]; name != "" {
		c.note("`$%s` is the Workflow `%s`.", alias, name)
	}
	return "`$" + alias + "`"
}

// node is how a sentence names one.
func (c *cook) node(subject scenario.Subject, address string) string {
	switch {
	case address == "$"+subject.Alias():
		return "the entrypoint of " + c.called(subject.Alias())
	case len(c.scenario.Aliases()) == 1:
		return "`" + address + "`"
	}
	return "`" + address + "` of " + c.called(subject.Alias())
}

// podOf names a node's pod, and says how to find it.
func (c *cook) podOf(subject scenario.Subject, address string) string {
	c.note("Before a command with `POD`, set that to the name of the step's newest pod. `kubectl get pods -n \"$NAMESPACE\"` lists them, and the annotation `%snode-name` has each one's step.", replay.Prefix)
	return "the pod of " + c.node(subject, address)
}

func (c *cook) take(s scenario.Step) {
	var subject scenario.Subject
	switch verb, action := s.UserAction(); {
	case action != nil:
		subject = action.Subject
		c.act(verb, action)
	case s.Await != nil:
		subject = s.Await.Subject
		c.await(s.Await)
	case s.Wait != nil:
		subject = s.Wait.Subject
		c.add(fmt.Sprintf("Wait until `%s`.", s.Wait.Until))
	case s.Submit != nil:
		subject = *s.Submit
		c.add("Submit "+c.called(subject.Alias())+".", "kubectl", "create", "-n", namespace, "-f", c.later[subject.Alias()])
	case s.Delete != nil:
		subject = *s.Delete
		c.add("Delete "+c.called(subject.Alias())+".", "kubectl", "delete", "-n", namespace, c.workflow(subject.Alias()), "--wait=false")
	case s.Patch != nil:
		subject = s.Patch.Subject
		merge, _ := json.Marshal(s.Patch.Merge) // What was decoded encodes.
		c.add(fmt.Sprintf("Change the %s `%s`.", s.Patch.Kind, s.Patch.Name),
			"kubectl", "patch", "-n", namespace, strings.ToLower(s.Patch.Kind)+"/"+s.Patch.Name, "--type=merge", "-p", string(merge))
	case s.Finish != nil, s.DeletePod != nil, s.EvictPod != nil:
		subject = c.touchPod(s)
	default:
		subject = c.fault(s)
	}
	last := &c.Steps[len(c.Steps)-1]
	if strings.Contains(last.Text, "reaction") {
		c.note("`reaction` is the time that the engine takes to answer a change. The workflow's durations suit one second, so stretch them for a slower engine.")
	}
	if subject.As != "" {
		last.Text += " Call this `" + subject.As + "`."
	}
}

func (c *cook) act(verb string, action *scenario.UserAction) {
	text := strings.ToUpper(verb[:1]) + verb[1:] + " " + c.called(action.Alias())
	var command []string
	if t := c.target; t != nil && t.LacksAction(verb, action.Options()) == "" {
		command = t.ClientWords(verb, action.Options(), target.Variables{
			"workflow": c.nameOf(action.Alias()), "namespace": namespace, "kubeconfig": variableMark + "KUBECONFIG" + variableMark,
		})
	} else {
		for _, option := range action.Options() {
			text += ", with `" + strings.TrimSpace(option.Name+" "+option.Value) + "`"
		}
	}
	if text += "."; action.Refused {
		text += " The client should refuse."
	} else if verb == "resubmit" {
		text += fmt.Sprintf(" The copy is `$%s`: set `%s` to its name.", action.CopyAlias(), variableOf(action.CopyAlias()))
	}
	c.add(text, command...)
}

func (c *cook) await(a *scenario.Await) {
	switch {
	case a.Event != nil:
		c.add(fmt.Sprintf("Wait for the event `%s`.", a.Event))
	case a.Holds != nil:
		c.add(fmt.Sprintf("Wait until `%s`.", a.Holds))
	case a.Node == "":
		c.add(fmt.Sprintf("Wait until %s is %s.", c.called(a.Alias()), a.Phase),
			"kubectl", "wait", "-n", namespace, c.workflow(a.Alias()), "--for=jsonpath={.status.phase}="+string(a.Phase), "--timeout=5m")
	case a.Phase == "":
		c.add(fmt.Sprintf("Wait until %s appears.", c.node(a.Subject, a.Node)))
	default:
		c.add(fmt.Sprintf("Wait until %s is %s.", c.node(a.Subject, a.Node), a.Phase))
	}
}

func (c *cook) touchPod(s scenario.Step) scenario.Subject {
	if f := s.Finish; f != nil {
		c.add(fmt.Sprintf("Once %s runs, let it exit with %d.", c.podOf(f.Subject, f.Node), f.Exit),
			"kubectl", "exec", "-n", namespace, pod, "-c", cmp.Or(f.Container, replay.MainContainer), "--", "sh", "-c", fmt.Sprintf("echo %d > %s", f.Exit, replay.ReleaseFile))
		return f.Subject
	}
	if e := s.EvictPod; e != nil {
		c.add("Evict " + c.podOf(e.Subject, e.Node) + ", as draining its node does.")
		return e.Subject
	}
	d, command := s.DeletePod, []string{"kubectl", "delete", "pod", "-n", namespace, pod, "--wait=false"}
	if d.Force {
		command = append(command, "--grace-period=0", "--force")
	}
	c.add("Delete "+c.podOf(d.Subject, d.Node)+".", command...)
	return d.Subject
}

// writeEffects come before the requests that they befall.
var writeEffects = map[scenario.WriteEffect]string{
	scenario.HoldWrite: "hold back", scenario.HoldReply: "apply, but hold back the reply to,", scenario.Conflict: "let another writer get in before",
	scenario.OverQuota: "refuse, as over quota,", scenario.Throttle: "refuse with status 429", scenario.ServerError: "refuse with status 500",
	scenario.TimeOut: "apply, but answer with status 504,", scenario.DropReply: "apply, but drop the reply to,", scenario.ApplyLate: "answer with status 504, and apply only later,",
}

// fault tells a step that disturbs the engine or the cluster.
func (c *cook) fault(s scenario.Step) scenario.Subject {
	tell := func(subject scenario.Subject, layout string, values ...any) scenario.Subject {
		c.add(fmt.Sprintf(layout, values...))
		return subject
	}
	switch {
	case s.StopEngine != nil:
		return tell(*s.StopEngine, "Stop the controller.")
	case s.StartEngine != nil:
		return tell(*s.StartEngine, "Start the controller again.")
	case s.RestartEngine != nil:
		return tell(*s.RestartEngine, "Kill the controller, and start it again.")
	}
	c.NeedsHarness = "It needs a fault at an exact moment, which is hard to bring about by hand."
	switch {
	case s.WriteFault != nil:
		f := s.WriteFault
		which := strings.TrimSpace(f.Node + " " + string(f.Phase))
		if which != "" {
			which = " (`" + which + "`)"
		}
		return tell(f.Subject, "From now on, %s %s to %s %s%s.", cmp.Or(writeEffects[f.Do], string(f.Do)), requests(f.Times), f.Verb, f.Of, which)
	case s.WatchFault != nil:
		return tell(s.WatchFault.Subject, "Between the controller and the API server, %s.", s.WatchFault)
	case s.StoreFault != nil:
		return tell(s.StoreFault.Subject, "Have the store %s.", s.StoreFault)
	case s.Deliver != nil:
		return tell(s.Deliver.Subject, "Let the held watch `%s` catch up as far as `%s`.", s.Deliver.Fault, s.Deliver.UpTo)
	case s.Lift != nil:
		return tell(s.Lift.Subject, "End the fault `%s`.", s.Lift.Fault)
	case s.FailPull != nil:
		return tell(s.FailPull.Subject, "Make the image of %s fail to pull.", c.node(s.FailPull.Subject, s.FailPull.Node))
	case s.KillContainer != nil:
		return tell(s.KillContainer.Subject, "Kill the container `%s` of %s.", s.KillContainer.ContainerName(), c.node(s.KillContainer.Subject, s.KillContainer.Node))
	case s.LoseNode != nil:
		return tell(s.LoseNode.Subject, "Lose the machine that runs %s.", c.node(s.LoseNode.Subject, s.LoseNode.Node))
	case s.NodePressure != nil:
		return tell(s.NodePressure.Subject, "Have the kubelet evict %s, as under pressure.", c.node(s.NodePressure.Subject, s.NodePressure.Node))
	}
	text, _ := json.Marshal(s) // A step always encodes.
	return tell(scenario.Subject{}, "Take the step `%s`.", text)
}

func requests(times int) string {
	switch times {
	case 0:
		return "each request of the controller"
	case 1:
		return "the controller's next request"
	}
	return fmt.Sprintf("the controller's next %d requests", times)
}
