package shell

import (
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

func (s *shell) trap(args []string) int {
	s.changes++
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 1 {
		args = []string{"-", args[0]}
	}
	for _, name := range args[min(1, len(args)):] {
		sig, ok := proc.ParseSignal(name)
		if name == "ERR" {
			sig = onError
		} else if !ok {
			s.p.Assume("the signal %s never arrives", name)
			continue
		}
		delete(s.traps, sig)
		switch args[0] {
		case "-":
			s.p.Handle(sig, proc.Default)
		case "":
			s.p.Handle(sig, proc.Ignore)
		default:
			s.p.Handle(sig, proc.Catch)
			s.traps[sig] = args[0]
		}
	}
	return 0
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
