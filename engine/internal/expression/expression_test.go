package expression_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/internal/expression"
)

var noon = time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)

const document = `{"my-key":"v","a b":1,"l":[{"k":1,"n":"x"},{"k":2,"n":"y"},{"k":3}],"m":{"z":1,"b":2,"y":3,"a":4},"limit":1}`

func text(e *expression.Evaluator, code string) (string, error) {
	value, err := e.Evaluate(code, map[string]any{"doc": document})
	if err != nil {
		return "", err
	}
	return expression.Text(value)
}

func fresh() *expression.Evaluator { return expression.New(noon, expression.Surroundings{}) }

func expectValues(t *testing.T, cases map[string]string) {
	t.Helper()
	for code, want := range cases {
		if got, err := text(fresh(), code); got != want || err != nil {
			t.Errorf("%s gives %.200q, %v; want %q", code, got, err, want)
		}
	}
}

func TestJSON(t *testing.T) {
	expectValues(t, map[string]string{
		`jsonpath(doc, '$.my-key')`:                 `v`,
		`jsonpath(doc, "$['a b']")`:                 `1`,
		`jsonpath(doc, '$.m.*')`:                    `[4,2,3,1]`,
		`jsonpath(doc, '$.l.length')`:               `3`,
		`jsonpath(doc, '$.l[-1].k')`:                `3`,
		`jsonpath(doc, '$.l[(@.length-2)].n')`:      `y`,
		`jsonpath(doc, '$.l[?(@.k>$.limit)][0].n')`: `y`,
		`jsonpath(doc, '$..n')`:                     `["x","y"]`,
		`toJson('a&<b>')`:                           `"a\u0026\u003cb\u003e"`,
		`['a&b']`:                                   `["a\u0026b"]`,
		`sprig.toRawJson('a&b')`:                    `"a&b"`,
		`date('2030-01-02')`:                        `2030-01-02T00:00:00Z`,
	})
}

func TestMapsAreListedByKey(t *testing.T) {
	for range 20 {
		expectValues(t, map[string]string{
			`keys(fromJSON(doc).m)`:         `["a","b","y","z"]`,
			`::values(fromJSON(doc).m)`:     `[4,2,3,1]`,
			`toPairs(fromJSON(doc).m)`:      `[["a",4],["b",2],["y",3],["z",1]]`,
			`sprig.keys(fromJSON(doc).m)`:   `["a","b","y","z"]`,
			`sprig.values(fromJSON(doc).m)`: `[4,2,3,1]`,
			`keys(groupBy(1..9, # % 3))`:    `[0,1,2]`,
		})
	}
}

func TestTheHostsClockAndZoneAreUnseen(t *testing.T) {
	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	time.Local = time.FixedZone("XST", 5*3600)
	expectValues(t, map[string]string{
		`now()`:                                         `2030-03-04T12:00:00Z`,
		`::now().Local().Hour()`:                        `12`,
		`now(timezone('Local')).Hour()`:                 `12`,
		`date('04 Mar 30 12:00 XST').UTC().Hour()`:      `12`,
		`date('12', '15', 'Local').UTC().Hour()`:        `12`,
		`sprig.date('2006 15', 'not a time')`:           `2030 12`,
		`sprig.date('15', sprig.now())`:                 `12`,
		`sprig.date('15', 0)`:                           `00`,
		`sprig.dateInZone('15', nil, 'Local')`:          `12`,
		`sprig.htmlDate(nil)`:                           `2030-03-04`,
		`sprig.ago(now() - duration('90s'))`:            `1m30s`,
		`sprig.durationRound(date('2030-03-01'))`:       `3d`,
		`sprig.unixEpoch(sprig.toDate('2006', '1970'))`: `0`,
	})
}

func TestTheSeedDecidesRandomValues(t *testing.T) {
	for code, shape := range map[string]string{
		`sprig.randInt(1000000, 9000000)`: `^[1-8]\d{6}$`, `sprig.randAlpha(20)`: `^[a-zA-Z]{20}$`, `sprig.randAlphaNum(20)`: `^[a-zA-Z0-9]{20}$`,
		`sprig.randNumeric(20)`: `^\d{20}$`, `sprig.randAscii(20)`: `^[ -~]{20}$`, `sprig.randBytes(9)`: `^\S{12}$`,
		`sprig.shuffle('abcdefghijklmnop')`: `^[a-p]{16}$`, `sprig.uuidv4()`: `^\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}$`,
		`sprig.encryptAES('k', 'text')`: `^\S{44}$`, `sprig.bcrypt('a')`: `^placeholder`, `sprig.genSignedCert('a', nil, nil, 1, sprig.genCA('b', 1)).Key`: `^placeholder`,
	} {
		seeded := func(seed byte) *expression.Evaluator {
			return expression.New(noon, expression.Surroundings{Seed: [32]byte{seed}, OnPlaceholder: func(string) {}})
		}
		e := seeded(1)
		first, err := text(e, code)
		next, _ := text(e, code)
		again, _ := text(seeded(1), code)
		other, _ := text(seeded(2), code)
		if err != nil || !regexp.MustCompile(shape).MatchString(first) || first != again || first == next || first == other {
			t.Errorf("%s gives %q (%v), then %q; again %q; with another seed %q", code, first, err, next, again, other)
		}
	}
}

func TestOrdinaryUseIsWithinTheLimits(t *testing.T) {
	expectValues(t, map[string]string{
		`len(sprig.until(100000))`:                                                                  `100000`,
		`len(sprig.repeat(1000000, 'ab'))`:                                                          `2000000`,
		`sprig.seq(5, -2, 1) + '/' + sprig.seq(3) + '/' + sprig.seq()`:                              `5 3 1/1 2 3/`,
		`sprig.untilStep(0, 3000000000, 1000000000)`:                                                `[0,1000000000,2000000000]`,
		`sum(map(filter(1..100000, # % 2 == 0), # * 2))`:                                            `5000100000`,
		`let l = map(1..1000, string(#)); count(l, # in l)`:                                         `1000`,
		`let l = map(1..20000, string(#)); count(0..len(l)-1, l[#] != '')`:                          `20000`,
		`len(uniq(map(1..50000, string(#))))`:                                                       `50000`,
		`len(sprig.regexSplit('\\s+', sprig.repeat(50000, 'word '), -1))`:                           `50001`,
		`sprig.regexReplaceAll('(a+)b', 'aab ab', '${1}')`:                                          `aa a`,
		`5 in 1..2000000000`:                                                                        `true`,
		`fromJSON(doc)?.no?.such ?? 'none'`:                                                         `none`,
		`'abc' matches '^a' && !('abc' matches 'b' + '$')`:                                          `true`,
		`reduce(1..4, #acc + #, 10)`:                                                                `20`,
		`map(sortBy(fromJSON(doc).l, -.k), .k)`:                                                     `[3,2,1]`,
		`let d = {a: 1}; sprig.merge(d, {a: 2, b: 2}); d`:                                           `{"a":1,"b":2}`,
		`sprig.without([1, nil, 2], nil, 2)`:                                                        `[1]`,
		`sprig.decryptAES('k', sprig.encryptAES('k', 'sixteen letters!'))`:                          `sixteen letters!`,
		`sprig.semver('1.2.3').Minor()`:                                                             `2`,
		`sprig.bcrypt('a')[:4] + sprig.genPrivateKey('ecdsa')[:10]`:                                 `$2a$-----BEGIN`,
		`len(jsonpath(toJson({limit: 10, l: map(1..10000, ({k: #}))}), '$.l[?(@.k > $.limit)].k'))`: `9990`,
	})
}

func doubling(first, step string) string {
	code := "let v0 = " + first + ";"
	for i := range 60 {
		code += fmt.Sprintf("let v%d = %s;", i+1, strings.ReplaceAll(step, "V", fmt.Sprint("v", i)))
	}
	return code
}

func TestExcessIsRefusedQuickly(t *testing.T) {
	const big = `let s = sprig.repeat(1000000, 'a'); `
	for _, code := range []string{
		`sprig.until(2000000000)`, `sprig.until(-2000000000)`, `let f = sprig['un' + 'til']; f(2000000000)`, `sprig.seq(2000000000)`,
		`sprig.untilStep(0, 9223372036854775807, 4611686018427387904)`, `sprig.seq(0, 4611686018427387904, 9223372036854775806)`,
		`sprig.repeat(2000000000, 'abc')`, `sprig.indent(2000000000, 'a')`, `sprig.nindent(100000, sprig.repeat(100000, '\n'))`,
		`sprig.randAlpha(2000000000)`, `sprig.randBytes(2000000000)`, `1..2000000000`, `repeat('abc', 2000000000)`,
		big + `sprig.replace('a', s, s)`, big + `sprig.join(s, 1..100000)`, big + `sprig.wrapWith(1, s, s)`, big + `sprig.mustRegexReplaceAll('a', s, s)`,
		big + `sprig.regexReplaceAll('a+', s, sprig.repeat(10000, '$0'))`, big + `sprig.regexFindAll('a*b|a', s, -1)`, big + `s matches '(a|aa){1,500}b'`,
		big + `sprig.split('', s)`, big + `toJSON(map(1..100000, s))`, big + `map(1..100000, s)`, big + `map(1..100000, upper(s))`, big + `map(1..100000, s + 'x')`,
		big + `map(filter(1..100000, true), sprig.upper(s))`, big + `sprig.regexMatch(s, '')`, `sprig.repeat(5000000, 'a')`,
		`let l = 1..100000; sum(l, count(l, true))`, `let l = 1..100000; all(l, # in l)`, `uniq(1..500000)`, `sprig.uniq(1..500000)`,
		`reduce(1..100, #acc + #acc, 'a')`, `reduce(1..100, sprig.cat(#acc, #acc), 'a')`, `reduce(1..100, sprig.quote(#acc), '"')`, `flatten(reduce(1..100, [#acc, #acc], 1))`,
		doubling(`[1]`, `[V, V]`) + `v60 == v60`, doubling(`[1]`, `sprig.concat(V, V)`) + `1`, doubling(`1`, `{a: V, b: V}`) + `string(v60)`,
		`toJSON(reduce(1..100000, [#acc], 1))`, `let d = {}; sprig.toString(sprig.set(d, 'self', d))`, `let d = {a: {}}; sprig.set(d.a, 'up', d)`,
		`map(1..100, sprig.bcrypt('a'))`, `sprig.genCAWithKey('a', 1, sprig.repeat(100000, 'k'))`,
		`let d = toJson(reduce(1..200, [#acc], 1)); jsonpath(d, '$..*..*..*..*..*..*')`,
		`jsonpath(toJson(reduce(1..40, [#acc], 1)), '$' + repeat('[0,0]', 40))`,
		`jsonpath(toJson(1..10000), '$[?($[?($[?(@>0)])])]')`, `jsonpath('[]', '$' + repeat('[?(@', 40) + repeat(')]', 40))`,
		strings.Repeat("1+", 1<<20) + "1",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := text(fresh(), code)
		runtime.ReadMemStats(&after)
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), "the limit of") || allocated > 512 {
			t.Errorf("%.100s: %.200v, after allocating %d MiB", code, err, allocated)
		}
	}
}

func TestAMergeCannotFollowItself(t *testing.T) {
	expectValues(t, map[string]string{`let d = {}; sprig.merge(d, {x: d}, d, d)`: `{"x":{}}`})
}

func TestManyExpressionsShareALimit(t *testing.T) {
	for _, code := range []string{`sprig.repeat(4000000, 'a')`, `len(sprig.repeat(16000000, 'a'))`} {
		e := fresh()
		_, err := text(e, code)
		if err != nil {
			t.Fatal(err)
		}
		for i := 0; i < 100 && err == nil; i++ {
			_, err = text(e, code)
		}
		if err == nil || !strings.Contains(err.Error(), "together pass the limit") {
			t.Errorf("%s, 100 times: %v", code, err)
		}
	}
}
