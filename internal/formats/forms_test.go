package formats_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

type object = map[string]any

// content is a clean file, as text and as its documents.
type content struct {
	text      string
	documents []object
}

// form is a way to save a file, which must not change what is read from it.
type form struct {
	name string
	// file is the file's name. Default: the clean file's.
	file string
	// byHand is set for the forms of files that people write. A report or a history is refused in them.
	byHand bool
	save   func(content) string
}

func forms() []form {
	return []form{
		{name: "CRLF", save: func(c content) string { return crlf(c.text) }},
		{name: "CR", save: func(c content) string { return strings.ReplaceAll(c.text, "\n", "\r") }},
		{name: "no last line end", save: func(c content) string { return strings.TrimSpace(c.text) }},
		{name: "byte-order mark", save: func(c content) string { return "\ufeff" + c.text }},
		{name: "UTF-16LE", save: utf16(unicode.LittleEndian, unicode.UseBOM)},
		{name: "UTF-16BE", save: utf16(unicode.BigEndian, unicode.UseBOM)},
		{name: "comments", byHand: true, save: func(c content) string { return "# \"top\n" + strings.Replace(c.text, "\n", " # side\n\n", 1) + "# end" }},
		{name: "empty documents", byHand: true, save: func(c content) string { return "---\n" + c.each(asYAML, "---\n# nothing\n---\n") + "---\n...\n" }},
		{name: "anchors and merge keys", byHand: true, save: func(c content) string { return c.each(anchored, "---\n") }},
		{name: "YAML in .yml", byHand: true, file: "saved.yml", save: func(c content) string { return c.each(asYAML, "---\n") }},
		{name: "JSON", file: "saved.json", save: func(c content) string { return c.each(asJSON, "\n") }},
		{name: "JSON between markers", byHand: true, save: func(c content) string { return "---\n" + c.each(asJSON, "\n---\n") }},
		{name: "quoted numbers", byHand: true, save: func(c content) string {
			return c.each(func(o object) string { return asYAML(quoted(o).(object)) }, "---\n")
		}},
		{name: "quoted numbers in JSON", byHand: true, save: func(c content) string { return c.each(func(o object) string { return asJSON(quoted(o).(object)) }, "") }},
		{name: "spaces and other letters in the path", file: "mes données/-日本 ${x} (1).YAML", save: func(c content) string { return c.text }},
		{name: "List", byHand: true, save: func(c content) string { return asYAML(list(c.documents)) }},
		{name: "kubectl get", byHand: true, save: func(c content) string { return asYAML(list(fromCluster(c.documents))) }},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) func(content) string {
	return func(c content) string { return must(unicode.UTF16(order, mark).NewEncoder().String(crlf(c.text))) }
}

func (c content) each(write func(object) string, separator string) string {
	var texts []string
	for _, document := range c.documents {
		texts = append(texts, write(document))
	}
	return strings.Join(texts, separator)
}

func asYAML(document object) string { return string(must(yaml.Marshal(document))) }

func asJSON(document object) string { return string(must(json.MarshalIndent(document, "", "\t"))) }

// anchored gives every key through a merge, and ahead of one that it must hide.
func anchored(document object) string {
	hidden := object{}
	for key := range document {
		hidden[key] = "hidden"
	}
	return fmt.Sprintf("<<: [{<<: &all %s}, *all, %s]\n", must(json.Marshal(document)), must(json.Marshal(hidden)))
}

// quoted turns every number and truth value into text.
func quoted(value any) any {
	switch value := value.(type) {
	case object:
		copied := object{}
		for key, inner := range value {
			copied[key] = quoted(inner)
		}
		return copied
	case []any:
		copied := []any{}
		for _, item := range value {
			copied = append(copied, quoted(item))
		}
		return copied
	case int64, float64, bool:
		return fmt.Sprint(value)
	}
	return value
}

func list(items []object) object {
	return object{"apiVersion": "v1", "kind": "List", "metadata": object{"resourceVersion": ""}, "items": items}
}

// fromCluster adds what an API server and an engine add to each object that has metadata.
func fromCluster(documents []object) []object {
	var served []object
	for _, document := range documents {
		document = maps.Clone(document)
		if own, has := document["metadata"].(object); has {
			metadata := object{
				"uid": "0f8fad5b-d9cb-469f-a165-70867728950e", "resourceVersion": "4711", "generation": 5, "creationTimestamp": "2026-01-02T03:04:05Z",
				"finalizers":      []any{"example.com/guard"},
				"managedFields":   []any{object{"manager": "kubectl", "operation": "Update", "fieldsType": "FieldsV1", "fieldsV1": object{"f:spec": object{".": object{}}}}},
				"ownerReferences": []any{object{"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": "gone"}},
				"annotations":     object{"kubectl.kubernetes.io/last-applied-configuration": "{}\n"},
			}
			maps.Copy(metadata, own)
			switch document["metadata"] = metadata; document["kind"] {
			case "Workflow":
				metadata["labels"] = object{"workflows.argoproj.io/completed": "true", "workflows.argoproj.io/phase": "Failed"}
				document["status"] = object{"phase": "Failed", "finishedAt": "2026-01-02T03:05:00Z", "nodes": object{"n": object{"id": "n", "phase": "Failed"}}}
			case "Deployment":
				document["status"] = object{"readyReplicas": 1}
			}
		}
		served = append(served, document)
	}
	return served
}
