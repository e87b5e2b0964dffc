package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/wfconform/wfconform/hack/mutants/script"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

// series is the workflows that every mutant meets, in order.
type series []*workflow

// workflow is what has to be kept of a trial of the explorer.
type workflow struct {
	scenario *scenario.Scenario
	want     *oracle.Observation
	// script is the player's input, and sound is the history that the unchanged engine answers with.
	script, sound []byte
	// blamesSound marks one that shows a symptom in the unchanged engine too, and so says nothing of a mutant.
	blamesSound bool
}

// draw picks the workflows that a run against a real engine would, if it knew none of that engine's defects.
func draw(ctx context.Context, seed uint64, count int, features []string) (drawn series, err error) {
	for source := explore.NewSource(seed, 0, features...); len(drawn) < count; {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, candidate := range source.Next(ctx) {
			w := &workflow{scenario: candidate.Scenario, want: candidate.Want}
			if w.script, err = json.Marshal(script.Of(w.scenario)); err != nil {
				return nil, err
			}
			drawn = append(drawn, w)
		}
	}
	return drawn[:count], nil
}

// symptoms judges a history as the explorer does that of a real engine. An inconclusive play has none.
func (w *workflow) symptoms(file []byte) (oracle.Symptoms, error) {
	h, err := history.Read(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	verdict := judge.Judge(w.scenario, h, judge.Options{})
	if verdict.Outcome != judge.Passed && verdict.Outcome != judge.Failed {
		return nil, nil
	}
	return oracle.Compare(w.want, oracle.Observe(replay.Final(h), verdict)), nil
}

// calibrate plays the series on the unchanged engine, and counts the workflows that blame it.
func (s series) calibrate(ctx context.Context, program string) (blaming int, err error) {
	_, err = s.play(ctx, program, "", func(w *workflow, file []byte) (bool, error) {
		symptoms, err := w.symptoms(file)
		if w.sound, w.blamesSound = file, len(symptoms) > 0; w.blamesSound {
			blaming++
		}
		return false, err
	})
	return blaming, err
}

// hunt plays the series on a mutant up to its first symptoms. It returns those, if any, and the number of plays.
func (s series) hunt(ctx context.Context, program, id string) (symptoms oracle.Symptoms, plays int, err error) {
	plays, err = s.play(ctx, program, id, func(w *workflow, file []byte) (_ bool, err error) {
		if !w.blamesSound && !bytes.Equal(file, w.sound) {
			symptoms, err = w.symptoms(file)
		}
		return len(symptoms) > 0, err
	})
	return symptoms, plays, err
}

// play runs a player with one mutant switched on, and hands over each history until seen has had enough.
func (s series) play(ctx context.Context, program, id string, seen func(w *workflow, file []byte) (enough bool, err error)) (plays int, err error) {
	ctx, stop := context.WithTimeout(ctx, playLimit)
	defer stop()
	var scripts, complaint bytes.Buffer
	for _, w := range s {
		scripts.Write(w.script)
	}
	command := exec.CommandContext(ctx, program)
	// A play leaves little behind, so at the default pace collecting its garbage would take much of the time.
	command.Env = append(os.Environ(), switchVariable+"="+id, "GOMAXPROCS=1", "GOGC=800")
	command.Stdin, command.Stderr = &scripts, &complaint
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return 0, err
	}
	histories := gob.NewDecoder(output)
	for enough := false; !enough && err == nil && plays < len(s); plays++ {
		var file []byte
		if err = histories.Decode(&file); err == nil {
			enough, err = seen(s[plays], file)
		}
	}
	interruption := ctx.Err()
	stop()
	if exit := command.Wait(); err != nil {
		return plays, fmt.Errorf("at workflow %d: %w\n%s", plays, errors.Join(err, interruption, exit), strings.TrimSpace(complaint.String()))
	}
	return plays, nil
}
