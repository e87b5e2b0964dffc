package main

import (
	"context"
	"fmt"
	"io"
)

// simulator is one wfconform that holds many mutants, each behind its switch. With none on, its engine is unchanged.
type simulator struct {
	folder string
	// holds has the ids of its mutants.
	holds map[string]bool
}

// serves reports whether the simulator has the engine that a round needs.
func (s *simulator) serves(changed map[string]string, r round) bool {
	return s != nil && !r.embedded && (len(changed) == 0 || s.holds[r.name])
}

// buildShared builds a simulator in a folder, from the simulated mutants that fit a switch.
// It returns nil if none does, or if one of them does not build: a build for each then shows which.
func (b bench) buildShared(ctx context.Context, folder string, mutants []mutant, notes io.Writer) *simulator {
	board, shared := switchboard{}, &simulator{folder: folder, holds: map[string]bool{}}
	for _, m := range mutants {
		// A mutant that does not apply or parse is reported by its own trial.
		if changed, err := apply(b.root, m.Edits); err == nil && !m.Embedded {
			if fits, _ := board.add(m.id, changed); fits {
				shared.holds[m.id] = true
			}
		}
	}
	if len(shared.holds) == 0 {
		return nil
	}
	if err := b.build(ctx, folder, board.changed(), []string{"./cmd/wfconform"}); err != nil {
		_, _ = fmt.Fprintf(notes, "The mutants do not build as one program, so each gets its own: %v\n", err)
		return nil
	}
	return shared
}
