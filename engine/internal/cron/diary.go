package cron

import (
	"encoding/json"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// annotationDiary holds a diary, for which the API's status has no field.
const annotationDiary = "wfconform.local/ticks"

// diary is what the engine must remember of a CronWorkflow's ticks.
type diary struct {
	// Schedules are those in force, with their zone, and Since is when they came into force.
	Schedules string    `json:"schedules"`
	Since     time.Time `json:"since"`
	// Tick is the last that has been looked at.
	Tick time.Time `json:"tick,omitzero"`
	Fate fate      `json:"fate,omitempty"`
	// Suspended says that the CronWorkflow was suspended at the last look, so that nobody has watched its ticks since.
	Suspended bool `json:"suspended,omitempty"`
}

// fate is what has become of a tick.
type fate string

const (
	// closed needs nothing more, whether or not it started a workflow.
	closed fate = ""
	// heldBack may yet start its workflow, within the starting deadline.
	heldBack fate = "held-back"
	// owed is to start a workflow, which has not been seen yet.
	owed fate = "owed"
)

// openDiary starts the timetable afresh if the schedules have changed, so that new ones have no missed ticks.
func (p *pass) openDiary() {
	schedules := strings.TrimSpace(p.spec.Timezone + " " + strings.Join(p.spec.Schedules, "; "))
	created := p.cron.CreationTimestamp.UTC()
	switch err := json.Unmarshal([]byte(p.cron.Annotations[annotationDiary]), &p.diary); {
	case err != nil || p.diary.Since.Before(created): // It has none, or that of an object from which it was copied.
		p.diary = diary{Schedules: schedules, Since: created, Tick: p.cron.Status.LastScheduledTime.UTC()}
	case p.diary.Schedules != schedules:
		p.diary.Schedules, p.diary.Since = schedules, later(created, p.in.Now.UTC().Truncate(time.Second))
		if p.diary.Fate == heldBack {
			p.diary.Fate = closed
		}
	}
	p.timetable.origin = p.diary.Since
}

func (d diary) writeTo(cron *api.CronWorkflow) {
	metav1.SetMetaDataAnnotation(&cron.ObjectMeta, annotationDiary, vars.JSON(d))
}
