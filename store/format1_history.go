package store

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Format 1 kept bare verdicts. Replaying its history tells when each was given, and the step's summary
// tells how. Who gave it was never recorded, and stays unknown.

type format1Step struct {
	change
	undone bool
}

type format1Edit struct {
	concept.Edit
	Verdicts []format1Change `json:"verdicts"`
}

type format1Change struct {
	Concept    concept.ID      `json:"concept"`
	Before     concept.Verdict `json:"before"`
	After      concept.Verdict `json:"after"`
	Paragraphs []corpus.ID     `json:"paragraphs"`
}

type decided struct {
	concept   concept.ID
	paragraph corpus.ID
}

// provenance is the rulings as the history has led to them.
type provenance map[decided]concept.Ruling

// behind returns the ruling behind a verdict. One that the history does not explain was not seen to be read.
func (p provenance) behind(d decided, verdict concept.Verdict) concept.Ruling {
	if ruling := p[d]; ruling.Verdict == verdict {
		return ruling
	}
	return rulingOf(verdict, concept.Bulk, 0)
}

func rulingOf(verdict concept.Verdict, how concept.How, when int64) concept.Ruling {
	switch verdict {
	case concept.Undecided:
		return concept.Ruling{}
	case concept.Nominated:
		how = concept.Cluster
	}
	return concept.Ruling{Verdict: verdict, How: how, Signature: concept.Signature{When: when}}
}

// loadFormat1History returns the steps in the form of format 2, and the rulings after those that are not undone.
func loadFormat1History(tx transaction) (steps []format1Step, current provenance, err error) {
	var (
		step           format1Step
		stamp, encoded string
		replayed       = provenance{}
	)
	err = tx.each(`SELECT time, summary, undone, edit FROM history ORDER BY step`,
		[]any{&stamp, &step.summary, &step.undone, &encoded}, func() error {
			old, err := fromJSON[format1Edit](encoded)
			if err != nil {
				return err
			}
			when, err := time.Parse(time.RFC3339, stamp)
			if err != nil {
				return damage(err.Error())
			}
			if step.undone && current == nil {
				current = maps.Clone(replayed)
			}
			for _, changed := range old.Concepts {
				escapeRules(changed.Before)
				escapeRules(changed.After)
			}
			step.When, step.edit = when.Unix(), old.Edit
			step.edit.Verdicts = replayed.replay(old.Verdicts, step.summary, step.When)
			steps = append(steps, step)
			return nil
		})
	if current == nil {
		current = replayed
	}
	return steps, current, err
}

// replay carries out a step's changes of verdict, and returns them as changes of ruling.
func (p provenance) replay(changes []format1Change, summary string, when int64) []concept.VerdictChange {
	how, inherited := howOf(summary, changes), p.inheritance(summary, changes)
	var replayed []concept.VerdictChange
	for _, old := range changes {
		groups := map[[2]concept.Ruling]int{}
		for _, paragraph := range old.Paragraphs {
			d := decided{old.Concept, paragraph}
			before, after := p.behind(d, old.Before), rulingOf(old.After, how, when)
			if ruling, ok := inherited(d, old.After); ok {
				after = ruling
			}
			p[d] = after
			group, known := groups[[2]concept.Ruling{before, after}]
			if !known {
				group = len(replayed)
				groups[[2]concept.Ruling{before, after}] = group
				replayed = append(replayed, concept.VerdictChange{Concept: old.Concept, Before: before, After: after})
			}
			replayed[group].Paragraphs = append(replayed[group].Paragraphs, paragraph)
		}
	}
	return replayed
}

// inheritance finds the ruling that a verdict had before a step moved it: to another concept, by a merge or
// a split, or to another paragraph, by carrying over. Where several could be its origin, the weakest counts.
func (p provenance) inheritance(
	summary string, changes []format1Change,
) func(decided, concept.Verdict) (concept.Ruling, bool) {
	type origin struct {
		decided
		verdict concept.Verdict
	}
	verb, _, _ := strings.Cut(summary, " ")
	originOf := func(d decided, verdict concept.Verdict) origin {
		if verb == "carried" {
			return origin{decided{concept: d.concept}, verdict}
		}
		return origin{decided{paragraph: d.paragraph}, verdict}
	}
	left := map[origin]concept.Ruling{}
	for _, c := range changes {
		if c.After != concept.Undecided || verb != "carried" && verb != "merged" && verb != "split" {
			continue
		}
		for _, paragraph := range c.Paragraphs {
			d := decided{c.Concept, paragraph}
			ruling := p.behind(d, c.Before)
			if other, ok := left[originOf(d, c.Before)]; !ok || ruling.How < other.How {
				left[originOf(d, c.Before)] = ruling
			}
		}
	}
	return func(d decided, verdict concept.Verdict) (concept.Ruling, bool) {
		ruling, ok := left[originOf(d, verdict)]
		return ruling, ok
	}
}

// The summaries that format 1's release wrote, as far as they tell how paragraphs were confirmed.
var (
	inBulk      = regexp.MustCompile(`(?s)^confirmed .*”, all at least \d+% sure$`)
	withCluster = regexp.MustCompile(`(?s)^(accepted |(added|made “.*” from) (the \w+ “|[\d,]+ (cluster|wording|value)s))`)
	onePicked   = regexp.MustCompile(`(?s)^(confirmed|added|made “.*” from) “.*” \(id \d+\)`)
	somePicked  = regexp.MustCompile(`(?s)^(?:added ([\d,]+) paragraphs to |made “.*” from ([\d,]+) paragraphs$)`)
)

// howOf tells from a step's summary how its verdicts were given. "Confirmed 12 paragraphs" was written both
// for twelve that were picked and for all guesses at any confidence, so it cannot count as read.
func howOf(summary string, changes []format1Change) concept.How {
	picked := 0
	if counts := somePicked.FindStringSubmatch(summary); counts != nil {
		picked, _ = strconv.Atoi(strings.ReplaceAll(cmp.Or(counts[1], counts[2]), ",", ""))
	} else if onePicked.MatchString(summary) {
		picked = 1
	}
	confirmed := 0
	for _, c := range changes {
		if c.After == concept.Confirmed {
			confirmed += len(c.Paragraphs)
		}
	}
	switch {
	case strings.HasPrefix(summary, "imported "):
		return concept.Import
	case strings.HasPrefix(summary, "rejected "):
		return concept.Read // there was no rejecting in bulk
	case inBulk.MatchString(summary):
		return concept.Bulk
	case picked > 0 && confirmed <= picked:
		return concept.Read
	case picked > 0 || withCluster.MatchString(summary):
		return concept.Cluster // a row of a cluster brought its repeats along
	}
	return concept.Bulk
}
