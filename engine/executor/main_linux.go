package executor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/wfconform/wfconform/engine/internal/executor"
)

// reportTimeout outlasts a restart of the API server.
const reportTimeout = 2 * time.Minute

// Main runs wfconform-executor with os.Args, and returns the exit code. It takes over the process's signals and children.
// The arguments are the engine's to choose, and may change with it.
func Main() int {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "install": // in the init container
		if err := executor.Install(os.Args[0], executor.Dir, os.Args[2:]); err != nil {
			return fail(executor.FailurePrefix, err)
		}
		return 0
	case len(os.Args) > 2 && os.Args[1] == "run": // as the first process of main
		return run(os.Args[2:])
	case len(os.Args) > 2 && os.Args[1] == "sidecar": // only to pass signals on
		code, _, err := executor.Run(&executor.Plan{}, os.Args[2:], os.Stdout)
		if err != nil {
			return fail("", err)
		}
		return code
	}
	fmt.Fprintln(os.Stderr, "usage: wfconform-executor install PLAN... | run COMMAND... | sidecar COMMAND...")
	return 2
}

func run(command []string) int {
	plan, err := executor.Load(executor.Dir)
	if err != nil {
		return fail(executor.FailurePrefix, err)
	}
	end := func() error { return nil }
	if plan.Keep != nil {
		if end, err = plan.Keep.Begin(executor.Dir, cmp.Or(os.Getenv(executor.ContainerVariable), "main")); err != nil {
			return fail(executor.FailurePrefix, err)
		}
	}
	code, report, err := runCommand(plan, command)
	if endErr := end(); endErr != nil && err == nil && code == 0 {
		return fail(executor.FailurePrefix, endErr)
	}
	if err != nil { // the user's command is at fault, so the node is Failed
		return fail("", err)
	}
	if !plan.Reports() {
		return code
	}
	err = send(plan.Workflow, report)
	if err != nil && code == 0 {
		return fail(executor.FailurePrefix, err)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, executor.FailurePrefix+err.Error())
	}
	return code
}

func runCommand(plan *executor.Plan, command []string) (int, *executor.Report, error) {
	if plan.Set == nil {
		return executor.Run(plan, command, os.Stdout)
	}
	container := os.Getenv(executor.ContainerVariable)
	if container != "main" {
		plan.Outputs, plan.CaptureResult = nil, false
	}
	return executor.RunInSet(plan, executor.Dir, container, command, os.Stdout)
}

func send(owner executor.Owner, report *executor.Report) error {
	sender, err := executor.InCluster()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), reportTimeout)
	defer cancel()
	return sender.Send(ctx, owner, os.Getenv(executor.PodUIDVariable), report)
}

// fail puts the error in the log and in the termination message, and returns the exit code.
func fail(prefix string, err error) int {
	fmt.Fprintln(os.Stderr, prefix+err.Error())
	if file, openErr := os.OpenFile("/dev/termination-log", os.O_WRONLY|os.O_TRUNC, 0); openErr == nil {
		_, _ = file.WriteString(prefix + err.Error()) // the log has it in any case
		_ = file.Close()
	}
	return executor.FailureCode
}
