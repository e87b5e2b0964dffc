package shell

import (
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

func (s *shell) background(st *syntax.Stmt) {
	foreground := *st
	foreground.Background = false
	s.p.Effect()
	job := s.fork(func(sub *shell) { sub.last(&foreground) })
	job.SetFile(0, s.p.Text(""))
	s.jobs, s.lastJob, s.status = append(s.jobs, job), job.PID, 0
}

// last runs a subshell's only statement. A program then takes over the process, so that $! is its number.
func (s *shell) last(st *syntax.Stmt) {
	_, s.replaceable = st.Cmd.(*syntax.CallExpr)
	s.replaceable = s.replaceable && !st.Negated
	s.statement(st)
}

func (s *shell) wait(args []string) int {
	s.p.Effect()
	if len(args) == 0 {
		for ; len(s.jobs) > 0; s.jobs = s.jobs[1:] {
			if status, ended := s.p.WaitOrSignal(s.jobs[0]); !ended {
				return status
			}
		}
		return 0
	}
	var status int
	var ended bool
	for _, arg := range args {
		i := slices.IndexFunc(s.jobs, func(job *proc.Process) bool { return strconv.Itoa(job.PID) == arg })
		if i < 0 {
			status = 127
		} else if status, ended = s.p.WaitOrSignal(s.jobs[i]); !ended {
			break
		}
	}
	return status
}
