package cli

import (
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/store/server"
)

// storeCommand is what the store's pod runs.
func storeCommand() *cobra.Command {
	return &cobra.Command{
		Use: server.PodCommand + " ADDRESS", Short: "Serve a run's S3 server and HTTP endpoint", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			keys := server.Keys{Access: os.Getenv(server.AccessKeyVariable), Secret: os.Getenv(server.SecretKeyVariable)}
			served, err := server.New(command.Context(), server.Options{Keys: keys})
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", args[0])
			if err != nil {
				return err
			}
			return served.Serve(command.Context(), listener)
		},
	}
}
