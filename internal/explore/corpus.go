package explore

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/reports/exploration"
)

const (
	// CorpusFile is the corpus in a folder of findings.
	CorpusFile    = "corpus.json"
	corpusVersion = 1
	// mostEntries keeps the start of the next run quick. The oldest go first.
	mostEntries = 2000
)

// Corpus is what one run hands to the next.
type Corpus struct {
	// Entries each reached something new. The next run avoids what they covered, and grows them further.
	Entries []Entry `json:"entries"`
	// Pending differed, and were not settled in time. The next run starts with them.
	Pending []*flow.Case `json:"pending,omitzero"`
}

// Entry is a case, and the run that drew it.
type Entry struct {
	Seed  uint64     `json:"seed"`
	Shard int        `json:"shard,omitzero"`
	Case  *flow.Case `json:"case"`
}

func (c *Corpus) add(entry Entry) {
	c.Entries = append(c.Entries[max(0, len(c.Entries)+1-mostEntries):], entry)
}

// Join is the corpus after some shards have each gone on from it. What they have settled is no longer pending.
func (c Corpus) Join(shards []Corpus) Corpus {
	if len(shards) == 0 {
		return c
	}
	joined := Corpus{Entries: slices.Clone(c.Entries)}
	for _, shard := range shards {
		joined.Entries, joined.Pending = append(joined.Entries, shard.Entries...), append(joined.Pending, shard.Pending...)
	}
	joined.Entries, joined.Pending = distinct(joined.Entries), distinct(joined.Pending)
	joined.Entries = joined.Entries[max(0, len(joined.Entries)-mostEntries):]
	return joined
}

// distinct keeps the first of those that are written alike.
func distinct[T Entry | *flow.Case](all []T) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(each T) bool {
		text, _ := json.Marshal(each) // These types always encode.
		isSeen := seen[string(text)]
		seen[string(text)] = true
		return isSeen
	})
}

type corpusFile struct {
	SchemaVersion int `json:"schemaVersion"`
	Corpus
}

// Encode gives the text of the corpus's file.
func (c Corpus) Encode() []byte {
	text, _ := json.Marshal(corpusFile{corpusVersion, c}) // These types always encode.
	return append(text, '\n')
}

// ReadCorpus opens what Encode wrote. A file that does not exist is an empty corpus.
func ReadCorpus(path string) (Corpus, error) {
	var file corpusFile
	if err := exploration.ReadVersioned(path, "corpus", corpusVersion, &file); errors.Is(err, fs.ErrNotExist) {
		return Corpus{}, nil
	} else if err != nil {
		return Corpus{}, err
	}
	cases := slices.Clone(file.Pending)
	for _, entry := range file.Entries {
		cases = append(cases, entry.Case)
	}
	if i := slices.IndexFunc(cases, func(c *flow.Case) bool { return !c.IsWhole() }); i >= 0 {
		return Corpus{}, fmt.Errorf("%s: a workflow in it lacks a part; delete the file to start a new corpus", path)
	}
	return file.Corpus, nil
}
