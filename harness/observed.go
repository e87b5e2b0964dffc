package harness

import (
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/target"
)

// ClusterInfo is what a driver has found out about its cluster.
type ClusterInfo struct {
	// Reached reports that it started or answered, which took ReadyAfter.
	Reached    bool
	ReadyAfter time.Duration
	// Namespace is where scenarios run.
	Namespace         string
	KubernetesVersion string
	// ClockLead is by how much its clock is ahead of this machine's.
	ClockLead time.Duration
	// Installed names the images and the chart that the engine came from.
	Installed target.Installed
}

// EngineInfo is what a driver has seen of the engine so far.
type EngineInfo struct {
	// Defaults are what it adds to every Workflow.
	Defaults []results.Default
	Crashes  []results.Crash
	// Running and Kept are how many workflows it runs at once, and keeps once finished. 0 means no limit so far.
	Running, Kept int
}

// Cluster tells of the cluster, even after a failed start or Close.
func (d *Driver) Cluster() ClusterInfo { return d.environment.info }

// Engine tells of the engine, even after Close. It has nothing to tell of one that never started.
func (d *Driver) Engine() (info EngineInfo) {
	if d.scheduler == nil {
		return info
	}
	for _, injected := range d.scheduler.InjectedDefaults() {
		injected.Value = format.MapStrings(d.secrets.Setting(injected.Field, injected.Value), d.Hide)
		info.Defaults = append(info.Defaults, injected)
	}
	for _, crash := range d.scheduler.Crashes() {
		crash.Cause, crash.LastLines = d.Hide(crash.Cause), d.Hide(crash.LastLines)
		info.Crashes = append(info.Crashes, crash)
	}
	info.Running, info.Kept = d.environment.stages.Limits()
	return info
}

// Playing lists the ids of the scenarios that are being played. The driver must have started.
func (d *Driver) Playing() []string { return d.scheduler.Playing() }

// Logs returns the output of a controller that the driver started, and the cluster's logs by node and file name.
func (d *Driver) Logs() (engine []byte, ofCluster map[string][]byte) {
	ofCluster = map[string][]byte{}
	for name, log := range d.environment.clusterLogs {
		ofCluster[name] = []byte(d.Hide(string(log)))
	}
	return []byte(d.Hide(string(d.environment.engineLog.Bytes()))), ofCluster
}
