package shell

import (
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

const stillRunning = -1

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
		Clock: clock.New(r.start), FS: memfs.New(), Lookup: Lookup, Hostname: "pod",
		Assume: func(what string) { r.assumed = append(r.assumed, what) },
	})
	t.Cleanup(r.Close)
	return r
}

func (r *trial) run(script string) *trial {
	r.Start(proc.Command{
		Args: []string{"/bin/bash", "-c", script}, Env: map[string]string{"HOME": "/root"}, Stdout: &r.stdout, Stderr: &r.stderr,
		Exited: func(status int) { r.status, r.took = status, r.Clock.Now().Sub(r.start) },
	})
	for r.status == stillRunning && r.Clock.Step() {
		continue
	}
	return r
}

// examples pairs scripts with what they print.
func examples() [][2]string {
	return [][2]string{
		{`a=1; b="x  y"; echo $a $b "$b" ${c:-d} $((a+2))`, "1 x y x  y d 3"},
		{`x=a\ b\\c; echo "$x" >/tmp/a\ b; cat "/tmp/a b"`, `a b\c`},
		{`f() { local v=$1; echo "$v$#"; return 3; }; v=0; f a b; echo $? $v`, "a2\n3 0"},
		{`for i in 1 2 3; do for j in a b; do [ $i = 2 ] && continue 2; [ $i == 3 ] && break 2; echo $i$j; done; done`, "1a\n1b"},
		{`i=0; while [ $i -lt 3 ]; do i=$((i+1)); done; echo $i; for ((k=0;k<2;k++)); do echo $k; done`, "3\n0\n1"},
		{`for i in a a a a a; do :; done; echo end`, "end"},
		{`case ab in a) echo 1;; a*|c) echo 2;; *) echo 3;; esac`, "2"},
		{`if false; then echo a; elif ! true; then echo b; else echo c$?; fi`, "c1"},
		{`set -e; false || echo a; false && echo b; if false; then :; fi; ! true; echo c`, "a\nc"},
		{`x=$(exit 4); echo $?; (x=2; exit 5); echo $?$x`, "4\n5"},
		{`set -o pipefail; false | true; echo $?; set +o pipefail; false | true; echo $?`, "1\n0"},
		{"cat <<EOF\n$HOME\nEOF\ncat <<'EOF'\n$HOME\nEOF\ncat <<-EOF\n\tx\n\tEOF\ncat <<<y", "/root\n$HOME\nx\ny"},
		{`echo a >/tmp/f; echo b >>/tmp/f; while read -r l; do echo "<$l>"; done </tmp/f; echo $(</tmp/f)`, "<a>\n<b>\na b"},
		{`echo a:b c | { IFS=: read x y; echo "$y"; }; { echo e >&2; } 2>&1; exec 3>/tmp/g; echo z >&3; cat /tmp/g`, "b c\ne\nz"},
		{`A=1 sh -c 'echo $A $0 $1' n p; echo "[$A]"; export B=2; env C=3 bash -c 'echo $B$C'`, "1 n p\n[]\n23"},
		{`printf '#!/usr/bin/env sh\necho s$1' >/tmp/s; chmod +x /tmp/s; /tmp/s 1; sh /tmp/s 2; . /tmp/s; eval 'echo e'`, "s1\ns2\ns\ne"},
		{`a=(x y); a+=(z); a[0]=w; echo ${a[@]} ${#a[@]}; declare -A m; m[k]=v; echo ${m[k]}`, "w y z 3\nv"},
		{`[[ abc == a* && ! -f /x && 2 -gt 1 ]] && [[ a1 =~ ([0-9]) ]] && echo ${BASH_REMATCH[1]}`, "1"},
		{`x=a-b-c; echo ${x//-/$x} ${x//[ab]/$(echo z)} "${x//-}" ${x//c/$((i+=1))}$i`, "aa-b-cba-b-cc z-z-c abc a-b-11"},
		{`set -- a b c; shift; echo $# "$@"; cat <(echo p)`, "2 b c\np"},
		{`trap 'echo bye $?' EXIT; (echo sub); true`, "sub\nbye 0"},
		{`mkdir -p /tmp/d/e; cd /tmp/d; touch a.t b.t; echo *.t /tmp/d/e*; cp -r . ../k; mv a.t e; rm b.t; ls; ls e; ls ../k; pwd`, "a.t b.t /tmp/d/e\ne\na.t\na.t\nb.t\ne\n/tmp/d"},
		{`(sleep 2; echo late) & (sleep 1; echo early) & echo now; wait`, "now\nearly\nlate"},
		{`sleep 9 & kill $!; wait $!; echo $?; timeout 1 sleep 5; echo $?`, "143\n143"},
		{`date +%FT%T; sleep 1m 1.5; date -u +%s; echo $SECONDS`, "2030-01-02T03:04:05\n1893553506\n61"},
		{`echo ~ ~root ~daemon $$ $(hostname); command -v sleep cd`, "/root /root ~daemon 2 pod\n/bin/sleep\ncd"},
		{`printf '%s-%03d|%.1f%%\n' a 7 1.25 b 8 2; echo -n x; echo -e 'a\tb'`, "a-007|1.2%\nb-008|2.0%\nxa\tb"},
		{`yes | head -2; seq 5 | tail -n 2; seq 3 | tail -n +3; seq -s, 2 2 6; seq 100000 | wc -l`, "y\ny\n4\n5\n3\n2,4,6\n100000"},
		{`expr 1 + 2 \* 3; expr \( 1 + 2 \) % 2; expr a = b; echo $?`, "7\n1\n0\n1"},
		{`echo 'aa b' | tr a-z A-Z | tr -s A | tr -d ' '; echo a,b,c | cut -d, -f1,3-; echo abc | cut -c2 | rev`, "AB\na,c\nb"},
		{`printf '10\n9\n9\n' | sort -n | uniq -c; printf 'a\nb\n' | sort -r | tee /tmp/t | head -c 2; tac /tmp/t`, "      2 9\n      1 10\nb\na\nb"},
		{`printf 'a+\nB\n' >/tmp/f; grep 'a+' /tmp/f; grep -ic b /tmp/f; grep -vE 'a+' /tmp/f; grep -q z /tmp/f; echo $?`, "a+\n1\nB\n1"},
		{`echo aab | sed 's/a\(b\)/[&\1]/;s|a|x|g'; seq 5 | sed -n '2,3p;$p'; seq 2 >/tmp/f; sed -i /1/d /tmp/f; cat /tmp/f`, "x[xbb]\n2\n3\n5\n2"},
		{`basename /a/b.c .c; dirname /a/b/; echo hi | base64 | base64 -d; seq 3 | xargs -n2 echo; printf a | md5sum`, "b\n/a\nhi\n1 2\n3\n0cc175b9c0f1b6a831c399e269772661  -"},
		{`[ -n a -a \( 1 -eq 2 -o ! -d /x \) ]; echo $?; [ a -eq 1 ] 2>/dev/null; echo $?; cat /no 2>&1; echo $?`, "0\n2\ncat: /no: No such file or directory\n1"},
	}
}

func TestScriptsPrintWhatARealShellPrints(t *testing.T) {
	for _, c := range examples() {
		r := newTrial(t).run(c[0])
		if got := strings.TrimSuffix(r.stdout.String(), "\n"); got != c[1] || r.status != 0 || r.assumed != nil {
			t.Errorf("%s\nprinted %q, want %q; status %d, stderr %q, assumed %q", c[0], got, c[1], r.status, r.stderr.String(), r.assumed)
		}
	}
}

func TestExitStatus(t *testing.T) {
	for script, want := range map[string]int{
		`exit 300`: 44, `set -e; (exit 3); exit 0`: 3, `set -u; echo $nope`: 2, `exit 7; if`: 7, `echo (`: 2, `exit x`: 2, `() x`: 2,
		`kill -9 $$; exit 0`: 137, `trap 'exit 5' USR1; kill -USR1 $$; exit 0`: 5, `sleep x`: 1, `exec false; exit 0`: 1,
		`f() { false; exit 9; }; set -e; f`: 1, `echo a >/no/dir`: 1, `trap 'exit 6' ERR; false; exit 0`: 6,
	} {
		if r := newTrial(t).run(script); r.status != want {
			t.Errorf("%s: status %d, want %d", script, r.status, want)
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
		if r.run(script); r.status != 7 || r.took != want || r.Steps() > 200 {
			t.Errorf("%s: status %d after %v and %d steps, want 7 after %v", script, r.status, r.took, r.Steps(), want)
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
		if r := newTrial(t).run(script); r.status != stillRunning || !strings.Contains(r.Stalled(), want) {
			t.Errorf("%s: status %d, stalled because %q, want %q", script, r.status, r.Stalled(), want)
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
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; r.status != stillRunning || r.Stalled() == "" || allocated > 512 {
			t.Errorf("%.80s: status %d, stalled because %q, after allocating %d MiB", script, r.status, r.Stalled(), allocated)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, limit := range []int64{1 << 20, 64 << 30} {
		r := newTrial(t)
		r.MemoryLimit = limit
		if r.run(`x=x; while :; do x=$x$x; done`); r.status != 137 || !r.OOMKilled() {
			t.Errorf("limit %d: status %d, OOM-killed %v", limit, r.status, r.OOMKilled())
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
