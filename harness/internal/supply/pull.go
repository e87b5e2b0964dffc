package supply

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/wfconform/wfconform/harness/cluster/images"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
)

// pullChart fetches a chart into a private folder, and returns its path. Any user of the machine can read Helm's arguments,
// so an address with credentials is never among them.
func (s *supplier) pullChart(ctx context.Context, chart target.Helm, dir string) (string, error) {
	mirrors, err := images.ParseMirrors(os.Getenv(images.MirrorVariable))
	if err != nil {
		return "", err
	}
	s.installed.Chart.Source = format.WithoutCredentials(cmp.Or(chart.Repository, chart.Chart))
	destination := filepath.Join(dir, "pulled")
	args := []string{"helm", "pull", "--destination=" + destination, "--version=" + chart.Version}
	name, repository := chart.Chart, mirrors.URL(chart.Repository)
	if strings.HasPrefix(chart.Repository, "oci://") {
		name, repository = strings.TrimRight(chart.Repository, "/")+"/"+name, ""
	}
	address := mirrors.URL(name)
	switch scheme, rest, _ := strings.Cut(address, "://"); {
	case strings.HasPrefix(name, "oci://") && hasCredentials(address):
		return "", errors.New("the address of a chart in a registry can hold no credentials: use `helm registry login`")
	case strings.HasPrefix(name, "oci://"):
		if address = "oci://" + rest; scheme == "http" {
			args = append(args, "--plain-http")
		}
	case hasCredentials(address):
		path := filepath.Join(dir, "chart.tgz")
		return path, (&images.Store{Mirrors: mirrors, Say: s.Say}).Save(ctx, name, path)
	case hasCredentials(repository):
		flags, err := addRepository(ctx, repository, dir)
		if err != nil {
			return "", err
		}
		args, address = append(args, flags...), privateRepository+"/"+name
	case repository != "":
		args = append(args, "--repo="+repository)
	}
	if err := os.Mkdir(destination, 0o700); err != nil {
		return "", err
	}
	if _, err := tool(ctx, nil, append(args, "--", address)...); err != nil {
		return "", err
	}
	files, err := os.ReadDir(destination)
	if err != nil || len(files) != 1 {
		return "", errors.Join(errors.New("helm pull did not leave one chart"), err)
	}
	return filepath.Join(destination, files[0].Name()), nil
}

func hasCredentials(address string) bool { return format.WithoutCredentials(address) != address }

const privateRepository = "wfconform"

// addRepository gives Helm a repository in a file, and returns the flags that name the file.
func addRepository(ctx context.Context, address, dir string) ([]string, error) {
	config := filepath.Join(dir, "repositories.yaml")
	text, _ := json.Marshal(map[string][]map[string]string{"repositories": {{"name": privateRepository, "url": address}}}) // Strings always encode.
	if err := os.WriteFile(config, text, 0o600); err != nil {
		return nil, err
	}
	flags := []string{"--repository-config=" + config, "--repository-cache=" + filepath.Join(dir, "cache")}
	// Helm tells of a refused login only in its ordinary output.
	if said, err := tool(ctx, nil, append([]string{"helm", "repo", "update"}, flags...)...); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, strings.TrimSpace(format.WithoutCredentials(string(said))))
	}
	return flags, nil
}
