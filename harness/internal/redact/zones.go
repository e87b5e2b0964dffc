package redact

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
)

// zone says how much stays of a part of a target's file.
type zone int

const (
	// open is what says which engine it is and how it is put together. Another machine needs it as it is.
	open zone = iota
	// guarded is what the engine is given. Only plain values stay.
	guarded
	// private is what is added to workflows, and so the installation's own. There the keys too must be plain.
	private
)

// guardedFields open a guarded zone in a description or a manifest.
var guardedFields = []string{
	"command", "args", "entrypoint", "namespaced", "options", "env", "clientEnv", "values",
	"annotations", "data", "stringData", "binaryData", "httpHeaders", "volumeAttributes",
}

// plainKinds are those whose every place for a secret is one of guardedFields. An object of any other kind is guarded below its metadata.
var plainKinds = []string{
	"Namespace", "ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding", "Service", "PriorityClass",
	"Deployment", "StatefulSet", "DaemonSet", "Job", "Pod", "PodDisruptionBudget", "NetworkPolicy", "ResourceQuota", "LimitRange", "Secret", "ConfigMap",
}

var (
	// secretName only ever hides more: a value under it goes even if it is a common word or a short number.
	secretName     = regexp.MustCompile(`(?i)(pass(word|wd|phrase|code)?|pwd|secret|token|credential|auth|.key|(\b|_)pin|salt|stringData)s?$`)
	variablesField = regexp.MustCompile(`^(env|(client|extra)Env(Vars)?)$`)
)

// spot is where a value stands in a file.
type spot struct {
	zone zone
	// path leads to it, and flag is the argument before it, if that is a flag.
	path, flag string
	// isSecret is set under a name that tells of one, and isVariable on the value of an environment variable.
	isSecret, isVariable, isKey bool
	// isArgument is set in a list of words for a program, and isVerb on the one after the program.
	isArgument, isVerb bool
}

func walkFile(file target.File, visit func(format.Document, spot)) {
	for _, document := range file.Documents {
		switch file.Role {
		case target.ChartValues:
			walk(document, spot{zone: guarded}, visit)
		case target.Description:
			walk(document, spot{}, visit)
		default:
			walkManifest(document, visit)
		}
	}
}

func walkManifest(object format.Document, visit func(format.Document, spot)) {
	kind := object.Kind()
	for key, value := range object.Entries() {
		at := spot{path: kind + "/" + object.At("metadata", "name").String()}.below(key.String())
		switch name := key.String(); {
		case name == "items" && strings.HasSuffix(kind, "List"):
			for _, item := range value.Items() {
				walkManifest(item, visit)
			}
			continue
		case kind == "CustomResourceDefinition" && name == "spec":
			continue
		case kind == "Secret" && at.zone == guarded:
			at.isSecret = true
		case !slices.Contains(plainKinds, kind) && !slices.Contains([]string{"apiVersion", "kind", "metadata"}, name):
			at.zone = guarded
		}
		walk(value, at, visit)
	}
}

func (at spot) below(key string) spot {
	next := spot{zone: at.zone, path: strings.TrimPrefix(at.path+"."+key, ".")}
	if next.path == "overlay" {
		next.zone = private
	} else if at.zone == open && slices.Contains(guardedFields, key) {
		next.zone = guarded
	}
	// A reference to a Secret has a name and a key, which are none.
	next.isSecret = next.zone != open && secretName.MatchString(key) || at.isSecret && (strings.Contains(at.path, "Secret/") || key != "name" && key != "key")
	next.isVariable = variablesField.MatchString(key) || at.isVariable
	return next
}

func walk(value format.Document, at spot, visit func(format.Document, spot)) {
	name := value.At("name").String()
	for key, inner := range value.Entries() {
		next := at.below(key.String())
		// The path must not show a key that is hidden.
		visit(key, spot{zone: at.zone, path: at.path, isKey: true})
		if next.path = at.below(key.String()).path; name != "" && key.String() == "value" {
			next.isSecret, next.isVariable = next.isSecret || secretName.MatchString(name), true
		} else if at.isVariable && at.isArgument && slices.Contains([]string{"name", "valueFrom"}, key.String()) {
			// In a list of variables, these say which one it is.
			next.isVariable, next.isKey = false, true
		}
		next.isKey = next.isKey || at.isKey
		walk(inner, next, visit)
	}
	items := value.Items()
	for i, item := range items {
		next, isCommand := at, at.path == "start.local.command" || strings.HasPrefix(at.path, "actions.") && strings.HasSuffix(at.path, ".command")
		next.path, next.isArgument, next.isVerb = at.path+"["+strconv.Itoa(i)+"]", true, isCommand && i == 1
		if isCommand && i == 0 {
			next.zone = open
		} else if before := items[max(i-1, 0)].String(); i > 0 && strings.HasPrefix(before, "-") && !strings.Contains(before, "=") {
			next.flag, next.isSecret = before, next.isSecret || secretName.MatchString(before)
		}
		walk(item, next, visit)
	}
	if !value.IsMapping() && !value.IsList() && !value.IsNull() {
		visit(value, at)
	}
}
