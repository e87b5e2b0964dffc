package shell

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// posixScripts may print different things in different shells. They keep to what GNU's utilities and busybox's agree on.
var posixScripts = []string{
	// Words and variables.
	`a=1; b="x  y"; echo $a $b "$b" ${c:-d} $((a+2))`,
	`x=a\ b\\c; printf '%s\n' "$x" >a\ b; cat "a b"`,
	`x=a.b.c; echo ${x#*.} ${x##*.} ${x%.*} ${x%%.*} ${#x} ${y:=z} $y ${y:+w}`,
	`echo $((7/2)) $((-7%3)) $((1<<4)) $((010)) $((0x1f)) $((1 ? 2 : 3)) $((1 && 0))`,
	`set -- a "b c" d; shift; echo $# "$@"; for x; do echo "<$x>"; done; IFS=,; echo "$*"`,
	`IFS=:; x=a::b; for f in $x; do echo "<$f>"; done`,
	`IFS=', '; x=' a , ,b,'; set -- $x; echo $#; touch f.t; x='*.t,,c'; set -- $x $(echo d,,e); echo $# "$@"`,
	`echo '1,,3,4' | { IFS=, read a b c; echo "<$a><$b><$c>"; }; echo ' 1  2 3 ' | { read -r a b; echo "<$a><$b>"; }; echo ' x, ' | { IFS= read -r a; echo "<$a>"; }; echo 1, | { IFS=, read a; echo "<$a>"; }`,
	`set --; for x in "$@"; do echo no; done; echo $#`,
	`A=1 sh -c 'echo $A $0 $1' n p; echo "[$A]"; export B=2; env C=3 sh -c 'echo $B$C'`,
	`set -a; A=1; printenv A; unset A; printenv A; echo $?`,
	`echo ~ ~/x "~"`,
	`echo 'a\nb' 'c\td' 'e\\f'; echo -n x; echo`,
	`echo 'a\cb'; echo c`,
	`echo "a\"b" 'a\"b' "it\'s"`,
	`touch a.t b.t .c.t; echo *.t ?.t [a].t no*; set -f; echo *.t`,
	`echo 1 >f; echo $(($(cat f) + 1)) >f; cat f; echo a | echo $(cat) <f; { echo "<$(cat f)>"; } >f; cat f`,
	`x=$(printf 'a\n\n'); echo "<$x>"; echo "$(echo "$(echo n)")"`,

	// Control.
	`f() { local v=$1; echo "$v$#"; return 3; }; v=0; f a b; echo $? $v`,
	`f() { local v; echo "<$v>"; }; v=0; f`,
	`for i in 1 2 3; do for j in a b; do [ $i = 2 ] && continue 2; [ $i = 3 ] && break 2; echo $i$j; done; done`,
	`i=0; while [ $i -lt 3 ]; do i=$((i+1)); done; echo $i; until [ $i = 0 ]; do i=$((i-1)); done; echo $i`,
	`for i in a a a a a; do :; done; echo end`,
	`case ab in a) echo 1;; a*|c) echo 2;; *) echo 3;; esac; case '*' in "a*") echo 4;; \*) echo 5;; esac`,
	`if false; then echo a; elif ! true; then echo b; else echo c$?; fi`,
	`x=$(exit 4); echo $?; (x=2; exit 5); echo $?$x`,
	`false; x=$?; echo $x; false; x=1; echo $?; export y=$(exit 3); echo $?`,
	`printf '#!/usr/bin/env sh\necho s$1' >s; chmod +x s; ./s 1; sh s 2; . ./s; eval 'echo e'`,
	`f() { echo f; }; unset -f f; g() { :; }; command -v g cd | head -n 1; command echo c`,
	`trap 'echo bye $?' EXIT; (echo sub); true`,
	`trap 'echo bye $?' EXIT; exit 3`,
	`trap 'false; exit' EXIT; exit 3`,
	`trap 'exit 4' EXIT; exit 3`,
	`trap 'exit 5' USR1; kill -USR1 $$; exit 0`,
	`(exit 3) & wait $!; echo $?; (exit 4) & wait; echo $?`,

	// Failure.
	`exit 300`, `exit x`, `exec false; exit 0`, `sleep x`, `echo (`, `() x`, `false | true`, `true | false`, `! true`,
	"echo a\nif", `echo a; if`, "echo a; # b\necho c; echo d; fi",
	`set -e; false || echo a; false && echo b; if false; then :; fi; ! true; echo c`,
	`set -e; (exit 3); exit 0`,
	`set -e; x=$(exit 3); exit 0`,
	`set -e; x=$(false; echo a); echo "<$x>"`,
	`f() { false; exit 9; }; set -e; f`,
	`f() { false; echo a; }; set -e; f || echo b; if f; then echo c; fi`,
	`set -u; echo $nope; echo a`, `set -eu; echo $nope`, `set -u; (echo $nope); echo $?`,
	`echo ${nope:?}; echo a`,
	`echo $((1/0)); echo a`,
	`readonly r=1; r=2; echo a`,
	`echo a >no/dir`, `cat <no`, `cd no`, `shift; echo $?`,

	// Streams.
	"cat <<EOF\n$HOME \\$a \\\\\nEOF\ncat <<'EOF'\n$HOME\nEOF\ncat <<-EOF\n\tx\n\tEOF",
	`echo a >f; echo b >>f; while read -r l; do echo "<$l>"; done <f`,
	`echo a:b c | { IFS=: read x y; echo "$y"; }; { echo e >&2; } 2>&1; exec 3>g; echo z >&3; cat g`,
	`printf ' a\\ b c \nd' | { read x y; echo "<$x><$y>"; read z; echo $? $z; }`,
	`{ echo a; echo b >&2; } 2>&1 >/dev/null; : >f; [ -s f ]; echo $?`,

	// Utilities.
	`mkdir -p d/e; cd d; touch a.t b.t; cp -r . ../k; mv a.t e; rm b.t; ls; ls e; ls ../k; pwd; cd - >/dev/null; pwd`,
	`mkdir d; mkdir d; echo $?; touch d/f; rmdir d; echo $?; rm d; echo $?; rm -r d; rm -f d; echo $?`,
	`mkfifo p; [ -p p ] && [ ! -f p ]; echo $?; mkfifo p; echo $?`,
	`printf '%s-%03d|%.1f%%\n' a 7 1.75 b 8 2; printf '%-3s|%3s|%x|%o|%c|%b\n' a b 255 8 xy 'a\tb'; printf '%s|%s\n' a`,
	`yes | head -2; seq 5 | tail -n 2; seq 3 | tail -n +3; seq -s, 2 2 6; seq -w 9 10; seq 3 -1 2; seq 100000 | wc -l`,
	`printf 'ab cd\ne' | wc -w; printf abc | wc -c; printf abc | tail -c 2; printf abc | head -c 1`,
	`expr 1 + 2 \* 3; expr \( 1 + 2 \) % 2; expr 7 - 2 - 1; expr a = b; echo $?; expr 1 / 0; echo $?`,
	`echo 'aa b' | tr a-z A-Z | tr -s A | tr -d ' '; echo a1b | tr -cd '[:digit:]\n'; echo a b | tr ' ' '\n'`,
	`echo a,b,c | cut -d, -f1,3-; echo abc | cut -c2- | rev; echo k=v | cut -d= -f2; echo none | cut -d, -f2`,
	`printf '10\n9\n9\n' | sort -n | uniq -c; printf 'a\nb\n' | sort -r | tee t | head -c 2; tac t`,
	`printf 'a+\nB\n' >f; grep 'a+' f; grep -ic b f; grep -vE 'a+' f; grep -q z f; echo $?; grep a no; echo $?; echo ab1 | grep -o '[0-9]*'`,
	`echo aab | sed 's/a\(b\)/[&\1]/;s|a|x|g'; seq 5 | sed -n '2,3p;$p'; seq 2 >f; sed -i /1/d f; cat f; seq 3 | sed 2q`,
	`seq 2 >a; seq 3 4 >b; sed -n '1p;$p' a b`,
	`basename /a/b.c .c; basename /a/b/; dirname /a/b/; dirname a; dirname ./a/b; dirname ../a/../b`,
	`echo hi | base64 | base64 -d; printf a | md5sum; printf a | sha256sum`,
	`seq 3 | xargs -n2 echo; seq 2 | xargs -I{} echo '<{}>'; echo a | xargs false; echo $?`,
	`[ -n a -a \( 1 -eq 2 -o ! -d /x \) ]; echo $?; [ a -eq 1 ]; echo $?; [ ]; echo $?; [ ! ]; echo $?; [ = = = ]; echo $?; cat no; echo $?`,
}

var bashScripts = []string{
	`for ((k=0;k<2;k++)); do echo $k; done; ((k==2)); echo $?; let k+=1; echo $k {a,b}{1..2}`,
	`set -o pipefail; false | true; echo $?; (exit 2) | (exit 3) | true; echo $?; set +o pipefail; false | true; echo $?`,
	`cat <<<y; echo a b >f; echo $(<f); cat <(echo p); echo e &>f; cat f; echo -e 'a\tb' $'c\td'`,
	`a=(x y); a+=(z); a[0]=w; echo ${a[@]} ${#a[@]} ${a[-1]}; declare -A m; m[k]=v; echo ${m[k]} ${!m[@]}`,
	`[[ abc == a* && ! -f /x && 2 -gt 1 ]] && [[ a1 =~ ([0-9]) ]] && echo ${BASH_REMATCH[1]}; [ a == a ]; echo $?`,
	`[[ ab == "a*" ]]; echo $?; [[ ab =~ "a." ]]; echo $?; r=^a.$; [[ ab =~ $r && a.b =~ ^a\.b$ && ! axb =~ a\.b ]]; echo $?; [[ a < b ]]; echo $?`,
	`x=a-b-c; echo ${x//-/$x} ${x//[ab]/$(echo z)} "${x//-}" ${x//c/$((i+=1))}$i ${x:2:3} ${x^^}`,
	`case a in a) echo 1;& b) echo 2;;& *) echo 3;; esac; function f { echo $1; }; x=a; x+=b; f $x`,
	`trap 'exit 6' ERR; false; exit 0`,
}

func TestScriptsPrintWhatARealShellPrints(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the host's utilities are not a container's")
	}
	for shell, scripts := range map[string][]string{"dash": posixScripts, "busybox ash": posixScripts, "bash": slices.Concat(posixScripts, bashScripts)} {
		t.Run(shell, func(t *testing.T) {
			command := strings.Fields(shell)
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skip(err)
			}
			for _, script := range scripts {
				args := slices.Concat(command, []string{"-c", script})
				want, status := runOnHost(t, args)
				if r := newTrial(t).exec(args); r.stdout.String() != want || r.status != status || r.assumed != nil {
					t.Errorf("%s\nprinted %q with status %d, and assumed %q\n   want %q with status %d", script, r.stdout.String(), r.status, r.assumed, want, status)
				}
			}
		})
	}
}

// runOnHost runs a command in a new folder, which its output then calls workDir.
func runOnHost(t *testing.T, args []string) (stdout string, status int) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Env, command.Stdout = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "LC_ALL=C"}, &out
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), dir, workDir), command.ProcessState.ExitCode()
}
