package simulation

import (
	"github.com/wfconform/wfconform/harness/deploy"
	"github.com/wfconform/wfconform/harness/schedule"
)

// Open returns the simulated cluster and its engine, as a run takes them.
func Open() (schedule.Venue, deploy.Controller) { return Venue{}, Controller{} }
