package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports/terminal"
)

func initCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init",
		Short: "Write a file to start from",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to write: `wfconform init target`")
		},
	}
	command.AddCommand(initTargetCommand())
	return command
}

func initTargetCommand() *cobra.Command {
	var standalone bool
	command := &cobra.Command{
		Use:   "target [FILE]",
		Short: "Write a commented target file, which describes your engine",
		Long: `Write a commented target file, which describes your engine. FILE is target.yaml
by default, and - prints it. A file that exists is never replaced.`,
		Example: `  wfconform init target
  wfconform init target --standalone acme.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			file, out, text := append(args, "target.yaml")[0], command.OutOrStdout(), target.Starter(standalone)
			if file == "-" {
				_, err := out.Write(text)
				return err
			}
			if err := writeNew(file, text); err != nil {
				return err
			}
			next := format.ShellLine([]string{"wfconform", "doctor", "--cluster", "existing", "-n", "NAMESPACE", "--target", file})
			_, err := fmt.Fprint(out, terminal.Safe(fmt.Sprintf("Wrote %s. Edit it, then check it:\n  %s\n", file, next)))
			return err
		},
	}
	command.Flags().BoolVar(&standalone, "standalone", false, "for an engine that is not a build of Argo: inherit no features, known failures or client")
	return command
}

// writeNew writes a whole file where there is none, or leaves all as it was.
func writeNew(name string, text []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and is left as it is: name another file, or - to print", name)
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}
