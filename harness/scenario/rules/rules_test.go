package rules

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func file(rules string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("apiVersion: wfconform/v1\nkind: Rules\ntitle: T\nrules:\n" + rules)}
}

func TestOrderAndLookUp(t *testing.T) {
	list, err := load(fstest.MapFS{
		"rules/cron.yaml": file("- {id: CRON-01, level: extended, text: t}"),
		"rules/dag.yaml":  file("- {id: DAG-10, level: core, text: t, argo: {versions: v4.1.2, does: hangs}}\n- {id: DAG-02, level: core, text: t}"),
		"rules/node.yaml": file("- {id: NODE-01, level: advisory, text: t}"),
	}, "f")
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"NODE-01", "DAG-02", "DAG-10", "CRON-01"}; !slices.Equal(list.IDs(), want) {
		t.Errorf("ids are %v, want %v", list.IDs(), want)
	}
	if rule, found := list.Find("DAG-10"); !found || rule.Argo.Versions != "v4.1.2" || rule.Argo.Does != "hangs" {
		t.Errorf("DAG-10 is %+v", rule)
	}
	if _, found := list.Find("DAG-03"); found {
		t.Error("found a rule that is not there")
	}
}

func TestProblemsNameTheirLine(t *testing.T) {
	const sound = "- {id: DAG-01, level: core, text: t}\n"
	for want, content := range map[string]*fstest.MapFile{
		`: expected one document`:          {Data: []byte("{apiVersion: wfconform/v2, kind: Rules}")},
		`:1:1: a rule file needs`:          file(""),
		`:6:8: a second rule DAG-01`:       file(sound + sound),
		`:5:8: "TTL-01" is not an id`:      file("- {id: TTL-01, level: core, text: t}"),
		`:5:23: unknown level "basic"`:     file("- {id: DAG-01, level: basic, text: t}"),
		`:5:3: the rule needs a text`:      file("- {id: DAG-01, level: core}"),
		`:5:44: argo needs`:                file("- {id: DAG-01, level: core, text: t, argo: {does: x}}"),
		`:5:38: unknown field "untestedd"`: file("- {id: DAG-01, level: core, text: t, untestedd: x}"),
	} {
		if _, err := load(fstest.MapFS{"rules/dag.yaml": content}, "f"); err == nil || !strings.Contains(err.Error(), "f/rules/dag.yaml"+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBuiltInLoads(t *testing.T) {
	if _, err := BuiltIn(); err != nil {
		t.Error(err)
	}
}
