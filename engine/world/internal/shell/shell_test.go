package shell

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

const (
	stillRunning = -1
	workDir      = "/work"
)

type trial struct {
	*proc.Container
	start          time.Time
	stdout, stderr proc.Log
	assumed        []string
	status         int
	took           time.Duration
}

func newTrial(t *testing.T) *trial {
	r := &trial{start: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC), status: stillRunning}
	r.Container = proc.NewContainer(proc.Config{
		Clock: clock.New(r.start), FS: memfs.New(), Programs: Lookup, Hostname: "pod",
		OnAssume: func(what string) { r.assumed = append(r.assumed, what) },
	})
	t.Cleanup(r.Close)
	return r
}

func (r *trial) run(script string) *trial { return r.exec([]string{"/bin/bash", "-c", script}) }

func (r *trial) exec(args []string) *trial {
	r.Start(proc.Command{
		Args: args, Dir: workDir, Env: map[string]string{"HOME": workDir}, Stdout: &r.stdout, Stderr: &r.stderr,
		Exited: func(status int) { r.status, r.took = status, r.Clock.Now().Sub(r.start) },
	})
	for r.status == stillRunning && r.Clock.Step() {
		continue
	}
	return r
}

// virtualScripts print what depends on the clock or on the container, so that a real shell is no guide.
var virtualScripts = map[string]string{
	`(sleep 2; echo late) & (sleep 1; echo early) & echo now; wait`:   "now\nearly\nlate\n",
	`sleep 9 & kill $!; wait $!; echo $?; timeout 1 sleep 5; echo $?`: "143\n143\n",
	`date +%FT%T; sleep 1m 1.5; date -u +%s.%N; date; echo $SECONDS`:  "2030-01-02T03:04:05\n1893553506.500000000\nWed Jan  2 03:05:06 UTC 2030\n61\n",
	`echo ~root ~daemon $$ $(hostname); command -v sleep cd`:          "/root ~daemon 2 pod\n/bin/sleep\ncd\n",
	`mkdir -p /tmp/d/e; cd /tmp/d; echo /tmp/d/e*; cat /no 2>&1`:      "/tmp/d/e\ncat: /no: No such file or directory\n",
	`sh -c 'kill -9 $$; exit 0'; echo $?`:                             "137\n",
}

func TestScriptsSeeTheVirtualContainer(t *testing.T) {
	for script, want := range virtualScripts {
		if r := newTrial(t).run(script); r.stdout.String() != want || r.status == stillRunning || r.assumed != nil {
			t.Errorf("%s\nprinted %q, want %q; status %d, stderr %q, assumed %q", script, r.stdout.String(), want, r.status, r.stderr.String(), r.assumed)
		}
	}
}

func TestTermination(t *testing.T) {
	for _, c := range []struct {
		script string
		status int
		took   time.Duration
	}{
		{`sleep 100`, 143, 10 * time.Second},
		{`trap 'sleep 2; exit 3' TERM; sleep 100 & wait`, 3, 12 * time.Second},
		{`trap 'exit 0' TERM; while :; do sleep 1; done`, 0, 10 * time.Second},
		{`trap 'sleep 2; exit 3' TERM; while :; do sleep 1; done`, 3, 12 * time.Second},
		{`trap 'exit 4' TERM; while :; do :; done`, 4, 10 * time.Second},
		{`trap 'exit 4' TERM; while :; do i=$((i+1)); done`, 4, 10 * time.Second},
		{`trap '' TERM; sleep 100`, 0, 100 * time.Second},
		{`tail -f /dev/null`, 143, 10 * time.Second},
	} {
		r := newTrial(t)
		r.Clock.After(10*time.Second, func() { r.SignalAll(proc.SIGTERM) })
		if r.run(c.script); r.status != c.status || r.took != c.took {
			t.Errorf("%s: status %d after %v, want %d after %v", c.script, r.status, r.took, c.status, c.took)
		}
	}
}

func TestPollingIsFreeAndEndsOnTime(t *testing.T) {
	const written = 1000*time.Hour + 30*time.Millisecond
	for script, want := range map[string]time.Duration{
		`until [ -s /tmp/x ]; do sleep 0.1; done; exit $(cat /tmp/x)`:                    1000*time.Hour + 100*time.Millisecond,
		`while :; do sleep 2; cat /tmp/x 2>/dev/null | grep -q 7 && break; done; exit 7`: 1000*time.Hour + 2*time.Second,
		`while [ ! -f /tmp/x ]; do :; done; exit 7`:                                      written,
	} {
		r := newTrial(t)
		r.Clock.After(written, func() {
			if err := r.FS.WriteFile("/tmp/x", []byte("7\n")); err != nil {
				t.Error(err)
			}
		})
		if r.run(script); r.status != 7 || r.took != want || r.Steps > 200 {
			t.Errorf("%s: status %d after %v and %d steps, want 7 after %v", script, r.status, r.took, r.Steps, want)
		}
	}
	if r := newTrial(t).run(`end=$(($(date +%s)+50)); until [ $(date +%s) -ge $end ]; do sleep 1; done`); r.took != 50*time.Second {
		t.Errorf("a loop that reads the clock took %v", r.took)
	}
}

func TestEndlessScriptsStallAtALimit(t *testing.T) {
	for script, want := range map[string]string{
		`while :; do i=$((i+1)); done`: "commands", `yes`: "MiB of input and output", `cat /dev/zero >/tmp/f`: "MiB of input and output",
		`echo a >/tmp/f; cat /tmp/f >>/tmp/f`: "output", `echo exec sh /tmp/s >/tmp/s; sh /tmp/s`: "programs",
		`x=x; while :; do x=$x$x; done`: "memory", `f() { f; }; f`: "nested calls", `f() { f | f; }; f`: "limit", `yes | sort`: "limit",
	} {
		if r := newTrial(t).run(script); r.status != stillRunning || !strings.Contains(r.Stalled, want) {
			t.Errorf("%s: status %d, stalled because %q, want %q", script, r.status, r.Stalled, want)
		}
	}
}

func TestRunawayGrowthStopsBeforeItIsCostly(t *testing.T) {
	for _, script := range []string{
		`f() { f "$@" "$@"; }; f x`, `f() { f "$*" "$*"; }; f x`, `f() { f $* $*; }; f x`, `f() { f "$(echo $1 $1)"; }; f x`,
		`echo 'sh /tmp/s "$@" "$@"' >/tmp/s; sh /tmp/s x`, `e='e=$e$e; eval "$e";'; eval "$e"`, `while :; do set -- "$@" x; done`,
		`x=aa; while :; do x=${x//a/$x}; done`, `x=aa; while :; do x=$(echo $x | sed "s/a/$x/g"); done`, `echo {1..2000000000}`,
		`while :; do mkdir d; cd d; done`, `mkdir -p /t/a /t/b; cd /t; echo ` + strings.Repeat("*/../", 40) + "*",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r := newTrial(t).run(script)
		runtime.ReadMemStats(&after)
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; r.status != stillRunning || r.Stalled == "" || allocated > 512 {
			t.Errorf("%.80s: status %d, stalled because %q, after allocating %d MiB", script, r.status, r.Stalled, allocated)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, limit := range []int64{1 << 20, 64 << 30} {
		r := newTrial(t)
		r.MemoryLimit = limit
		if r.run(`x=x; while :; do x=$x$x; done`); r.status != 137 || !r.OOMKilled {
			t.Errorf("limit %d: status %d, OOM-killed %v", limit, r.status, r.OOMKilled)
		}
	}
	r := newTrial(t)
	r.MemoryLimit = 1 << 20
	if r.run(`for i in $(seq 100); do x=$(seq 5000); done`); r.status != 0 {
		t.Errorf("memory that was freed again ended the script with %d", r.status)
	}
}

func TestOtherProgramsAreAssumed(t *testing.T) {
	r := newTrial(t).run(`set -eo pipefail; echo a | awk 1; awk 2; sort -k2; cd /src; exit 3`)
	want := []string{
		"`awk` succeeds at once and writes nothing",
		"`sort -k2`, which is not simulated in this form, succeeds at once and writes nothing",
		"the directory /src exists",
	}
	if r.status != 3 || !slices.Equal(r.assumed, want) {
		t.Errorf("status %d, assumed %q", r.status, r.assumed)
	}
}

func TestHostIsInvisible(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	if err := os.WriteFile(dir+"/secret", []byte("host"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SECRET", "host")
	r := newTrial(t).run(`d='` + dir + `'; cat "$d/secret" <"$d/secret"; ls "$d"; [ -e "$d" ] && echo seen; cd "$d" && echo entered; echo "$SECRET" "$d"/s*`)
	if got, want := r.stdout.String(), " "+dir+"/s*\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestTheListOfBuiltinsIsClosed(t *testing.T) {
	const closed = ". : [ break builtin cd command continue echo eval exec exit false getopts hash kill printf pwd read return set shift source test trap true type ulimit umask unset wait"
	if got := strings.Join(slices.Sorted(maps.Keys(builtins)), " "); got != closed {
		t.Errorf("the builtins are %s.\nThe virtual shell does not grow: give the step a stub instead", got)
	}
}
