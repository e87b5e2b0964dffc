package shell

import "github.com/wfconform/wfconform/engine/world/internal/proc"

// onError is the key of the ERR trap.
const onError proc.Signal = -1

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

// exit runs the EXIT trap and ends the process.
func (s *shell) exit(status int) int {
	if action, ok := s.traps[0]; ok {
		delete(s.traps, 0)
		s.status, s.flow, s.exiting = status, onward, &status
		s.source(action)
	}
	return s.p.Exit(status)
}

func (s *shell) runTraps() {
	for !s.inTrap {
		sig, ok := s.p.NextSignal()
		if !ok {
			return
		}
		s.runTrap(s.traps[sig])
	}
}

func (s *shell) runTrap(action string) {
	status, jump := s.status, s.flow
	s.inTrap, s.flow = true, onward
	s.changes++
	s.p.Effect() // Otherwise an idle loop would take a sleep of the trap's for its own, and doze off in it.
	s.source(action)
	s.inTrap, s.status = false, status
	if s.flow == onward {
		s.flow = jump
	}
}
