package replay

import (
	"strconv"

	"github.com/wfconform/wfconform/harness/history"
)

// Write is a revision's place in its store.
type Write struct {
	// Version is its resource version, and Previous that of the object's revision before, or 0.
	Version, Previous uint64
}

// ledger keeps what can order events that different watches showed.
type ledger struct {
	// writes is keyed by the events' sequence, and created and latest by the objects' UID.
	writes          map[int]Write
	created, latest map[string]uint64
	kinds           map[uint64]string
	// apart is set by a version that is no number, or that two kinds have.
	apart bool

	// lastStep is the harness's last action, and stepBegan has for the sequence of a mark that of its action.
	lastStep  sighting
	stepBegan map[int]int
}

func newLedger() ledger {
	return ledger{
		writes: map[int]Write{}, created: map[string]uint64{}, latest: map[string]uint64{}, kinds: map[uint64]string{}, stepBegan: map[int]int{},
	}
}

func (l *ledger) noteWrite(uid string, object map[string]any, seen sighting) {
	text, _ := field(object, "metadata")["resourceVersion"].(string)
	version, err := strconv.ParseUint(text, 10, 64)
	if kind, isTaken := l.kinds[version]; err != nil || isTaken && kind != seen.watch {
		l.apart = true
	}
	if l.created[uid] == 0 {
		l.created[uid] = version
	}
	l.writes[seen.sequence] = Write{version, l.latest[uid]}
	l.latest[uid], l.kinds[version] = version, seen.watch
}

// placeMark gives a moment of the harness's own its place among the events.
func (l *ledger) placeMark(moment history.Moment, sequence int) history.Moment {
	if moment.Watch != "" || moment.Sequence != 0 {
		return moment
	}
	moment.Sequence = sequence
	// The mark of a wait is an instant, and so belongs to no action before it.
	if start := moment.Earliest + history.Resolution; moment.Doubt == 0 && (start < moment.Latest || start == l.lastStep.at) {
		l.stepBegan[sequence] = l.lastStep.sequence
	}
	return moment
}

// WriteOf is the write that showed a moment.
func (s *State) WriteOf(moment *history.Moment) Write { return s.ledger.writes[moment.Sequence] }

// StepBegan is the sequence at which the harness began the step that a moment marks.
func (s *State) StepBegan(moment *history.Moment) int {
	if began := s.ledger.stepBegan[moment.Sequence]; began != 0 {
		return began
	}
	return moment.Sequence
}

// OneStore reports whether one counter gave Workflows and Pods their versions, as one etcd does. Kubernetes does not
// promise it, so the history must show it: each pod comes after its Workflow, and a Workflow was written after a pod.
func (s *State) OneStore() bool {
	interleaved := false
	for _, pod := range s.Pods {
		if workflow := s.Named(pod.Workflow); workflow != nil {
			if s.ledger.created[pod.UID] < s.ledger.created[workflow.UID] {
				return false
			}
			interleaved = interleaved || s.ledger.created[pod.UID] < s.ledger.latest[workflow.UID]
		}
	}
	return interleaved && !s.ledger.apart
}
