package reports

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// How much text the page holds. It links to the whole files.
const (
	mostLogBytesOfPage     = 1 << 20
	mostLogBytesOfScenario = 48 << 10
	mostStoryBytes         = 8 << 10
	mostSourceBytes        = 8 << 10
	// leastLogBytes is the shortest excerpt worth reading. With more logs than fit, the rest only get a link.
	leastLogBytes = 512
)

// excerpt is a file of the evidence, less its middle if it is long.
type excerpt struct {
	Title, File, Text string
	Bytes             int
}

func (e excerpt) Size() string { return humanize.Bytes(uint64(e.Bytes)) }

// excerptOf keeps more of the end, where things go wrong, and cuts between lines where it can.
func excerptOf(file string, data []byte, room int) excerpt {
	e := excerpt{Title: path.Base(file), File: file, Bytes: len(data)}
	if len(data) <= room {
		e.Text = string(data)
		return e
	}
	head, tail := data[:room/4], data[len(data)-room*3/4:]
	if i := bytes.LastIndexByte(head, '\n'); i >= 0 {
		head = head[:i]
	}
	if _, rest, _ := bytes.Cut(tail, []byte("\n")); len(rest) > 0 {
		tail = rest
	}
	e.Text = fmt.Sprintf("%s\n[… %d bytes are left out …]\n%s", head, len(data)-len(head)-len(tail), tail)
	return e
}

// logExcerpts shares the room among the logs that are not empty. The engine's comes first and gets half, and short ones pass on what they leave.
func logExcerpts(files []string, evidence Evidence, state *replay.State, room int) []excerpt {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return len(evidence[file]) == 0 })
	var engine, pods []excerpt
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(len(evidence[a]), len(evidence[b])) })
	podRoom := room / 2
	for i, file := range files {
		title, isPod := podLogTitle(file, state)
		if !isPod {
			continue
		}
		log := excerpt{File: file, Bytes: len(evidence[file])}
		if share := max(podRoom/(len(files)-i), leastLogBytes); min(share, log.Bytes) <= podRoom {
			log = excerptOf(file, evidence[file], share)
		}
		log.Title = title
		pods, podRoom, room = append(pods, log), podRoom-len(log.Text), room-len(log.Text)
	}
	for _, file := range files {
		if _, isPod := podLogTitle(file, state); !isPod {
			engine = append(engine, excerptOf(file, evidence[file], max(room/(len(files)-len(pods)), 0)))
		}
	}
	slices.SortFunc(pods, func(a, b excerpt) int { return strings.Compare(a.Title, b.Title) })
	return append(engine, pods...)
}

// podLogTitle names a container's log after its node, since pod names end in a hash.
func podLogTitle(file string, state *replay.State) (title string, isPod bool) {
	for _, pod := range state.Pods {
		if container, isIts := strings.CutPrefix(path.Base(file), pod.Name+"."); isIts {
			return state.PodPath(pod) + " · " + strings.TrimSuffix(container, ".log"), true
		}
	}
	return "", false
}
