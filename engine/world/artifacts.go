package world

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// archiveLimits are lower than a cluster's, since the files are in memory.
var archiveLimits = artifact.Limits{Bytes: 256 << 20, Entries: 100_000}

// imageFolders are empty here, and not in a real container.
var imageFolders = []string{"/bin", "/etc", "/usr", "/var"}

// prepareMover makes the container load or save artifacts, with the code that does so on a cluster.
func (c *container) prepareMover(command *proc.Command, plan *transfer.Plan) {
	move := c.save
	if c.init { // It ends at SIGTERM, which the saver outlasts.
		move, c.supervised = c.load, true
	}
	command.Args, command.Program = nil, func(process *proc.Process, _ []string) int {
		mover := artifact.Mover{Store: c.patientStore(process), Files: memfs.Files{FS: process.FS}, Limits: archiveLimits, Owner: string(c.pod.object.UID)}
		message, problem := move(process, plan, mover)
		if err := process.FS.WriteFile(corev1.TerminationMessagePathDefault, []byte(message)); err != nil || problem != "" {
			process.Printf(2, "%s\n", problem)
			return 1
		}
		return 0
	}
}

func (c *container) patientStore(process *proc.Process) artifact.Store {
	return artifact.Patient{Store: c.store(process), Pause: func(_ context.Context, d time.Duration) { process.Sleep(d) }}
}

func (c *container) load(_ *proc.Process, plan *transfer.Plan, mover artifact.Mover) (message, problem string) {
	p := c.pod
	for _, item := range plan.Items {
		mover := mover
		if !item.Archive.IsNone() {
			mover.Store = inspected{mover.Store, p}
		}
		if unknown, _ := p.w.savedAround(plan.Where(item)); unknown {
			p.assumeInput(item, "only a real container could have written")
		} else if err := plan.Load(p.w.ctx, mover, item); errors.Is(err, errOutside) {
			p.assumeInput(item, "is kept outside the simulation")
		} else if err != nil {
			return err.Error(), err.Error()
		} else {
			p.noteAbsentPart(mover.Files, item, plan.Where(item))
		}
	}
	return "", ""
}

// assumeInput leaves the artifact out. Its path then is like any other that the real container may have: a file or a folder, as it is used.
func (p *pod) assumeInput(item transfer.Item, origin string) {
	p.guessed, p.unknownInputs = true, append(p.unknownInputs, item.Local)
	p.assume(fmt.Sprintf("the artifact %s, which %s, exists and is empty", item.Name, origin))
}

func (p *pod) isUnknownInput(mount corev1.VolumeMount) bool {
	return mount.Name == pods.InputsVolume && slices.Contains(p.unknownInputs, path.Join(pods.InputsDir, mount.SubPath))
}

func (c *container) save(process *proc.Process, plan *transfer.Plan, mover artifact.Mover) (message, problem string) {
	p := c.pod
	process.Handle(proc.SIGTERM, proc.Catch)
	for _, name := range plan.After {
		for main := p.container(name); main.kernel != nil || main.waiting() && !p.stopping; {
			process.AwaitChange()
		}
	}
	var outcome transfer.Outcome
	for _, item := range plan.Items {
		isFolder, err := plan.Save(p.w.ctx, mover, item, executor.Dir)
		unknown := errors.Is(err, artifact.ErrNotFound) && item.Path != "" && p.mayHaveWritten
		if unknown || p.w.options.Lenient && err == nil && slices.Contains(imageFolders, path.Clean(item.Path)) {
			unknown, err = true, nil
		}
		if err == nil {
			p.w.savedArtifacts[placeOf(plan.Where(item))] = unknown
		}
		if err == nil && p.stopping && item.Packed && item.Path != "" {
			p.note(Decision{Kind: noteSavedLate})
		}
		outcome.AddSave(item, isFolder, err)
	}
	return outcome.String(), outcome.Problem
}

// keep does what the executor does for the saver, as a main container ends.
func (c *container) keep(status int) {
	p, keep := c.pod, c.pod.plan.Keep
	if _, isMain := p.plan.Members[c.spec.Name]; !isMain || keep == nil {
		return
	}
	var log []byte
	if keep.Logs {
		log = []byte(c.stdout.String() + c.stderr.String())
	}
	err := c.kernel.FS.WriteFile(executor.LogPath(executor.Dir, c.spec.Name), log) // This also wakes the saver.
	if c.spec.Name == api.MainContainer && !c.killed {
		err = errors.Join(err, keep.Pack(memfs.Files{FS: c.kernel.FS}, path.Join("/", c.spec.WorkingDir), executor.Dir))
		c.noteZippedFiles(keep)
	}
	if err != nil {
		p.note(Decision{Kind: noteEvent, Text: fmt.Sprintf("%s cannot leave its outputs: %v", c.spec.Name, err)})
	}
	p.mayHaveWritten = p.mayHaveWritten || status == 0 && (c.stub.leavesOpen() || c.stub == nil && p.guessed)
}

func placeOf(at artifact.Location) string {
	if at.S3 != nil {
		return path.Join(at.S3.Endpoint, at.S3.Bucket, at.S3.Key)
	}
	return at.String()
}

// savedAround reports whether a location is, or lies in, an output of a pod, and whether only the real program could have written that.
func (w *World) savedAround(at artifact.Location) (unknown, saved bool) {
	for place := placeOf(at); place != path.Dir(place); place = path.Dir(place) {
		if unknown, saved := w.savedArtifacts[place]; saved {
			return unknown, true
		}
	}
	return false, false
}
