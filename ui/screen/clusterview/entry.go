package clusterview

import (
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/cluster"
	"upwrite/analysis/corpus"
	"upwrite/analysis/phrase"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
	"upwrite/ui/part/quote"
)

// entry is a row that stands for some paragraphs: a member with its repeats, a wording, a value or a cluster.
type entry struct {
	corpus     *corpus.Corpus
	paragraphs []int32 // never empty; the first is the one that is read
	tag        string
	tagStyle   kit.Style
	text       string
	aside      string // muted, after the text

	noun string // what it is, if more than a paragraph and its repeats: "variant"
	// marked are phrases to mark in the paragraph, in place of those that tie it to its cluster.
	marked []string
	// neighbour is true of a cluster, whose text is its label.
	neighbour bool
	// listed gives its rows as the matching command prints them, if there is one. It runs in the background.
	listed func() exchange.Table
}

func (e entry) first() int { return int(e.paragraphs[0]) }

func (e entry) key() string { return strconv.Itoa(e.first()) + e.aside }

func paragraphEntry(c *corpus.Corpus, repeats []int32, style kit.Style, tag string) entry {
	return entry{corpus: c, paragraphs: repeats, tag: tag, tagStyle: style, text: c.Paragraphs[repeats[0]].Text}
}

// listedBy returns an entry that is exported as one row of a listing.
func listedBy[T any](e entry, fields listing.Fields[T], row T) entry {
	e.listed = func() exchange.Table { return fields.Table([]T{row}) }
	return e
}

func members(c *corpus.Corpus, set *cluster.Set, number int) []entry {
	of := listing.Cluster{Cluster: &set.Clusters[number], Number: number, Corpus: c}
	entries := make([]entry, len(of.Members))
	for i, m := range of.Members {
		switch {
		case i == 0:
			entries[i] = paragraphEntry(c, m.Repeats, kit.Accent, "typical")
		case m.Core:
			entries[i] = paragraphEntry(c, m.Repeats, kit.Muted, "close")
		default:
			entries[i] = paragraphEntry(c, m.Repeats, kit.Warn, "alike")
		}
		entries[i].listed = func() exchange.Table { return listing.Members.Table(listing.MembersOf(set, of, m)) }
	}
	return entries
}

func values(c *corpus.Corpus, t *template.Template) (entries []entry) {
	for i, slot := range t.Slots {
		for _, value := range slot.Values {
			entries = append(entries, entry{
				corpus: c, paragraphs: value.Paragraphs, text: value.Text, aside: slot.Context(), noun: "value",
				marked: []string{value.Text},
				tag:    "place " + strconv.Itoa(i+1), tagStyle: quote.SlotStyle,
			})
		}
	}
	// The values that recur come first, so that one slot's long tail does not bury the next slot.
	slices.SortStableFunc(entries, func(a, b entry) int {
		return min(len(b.paragraphs), 2) - min(len(a.paragraphs), 2)
	})
	return entries
}

func neighbours(c *corpus.Corpus, set *cluster.Set, number int) (entries []entry) {
	const most = 12
	for _, near := range set.Nearest(number, most) {
		other := set.Clusters[near.Cluster]
		entries = append(entries, entry{
			corpus: c, paragraphs: other.Paragraphs(), text: other.Label, neighbour: true,
			tag: say.Percent(max(0, float64(near.Similarity))), tagStyle: kit.Muted,
		})
	}
	return entries
}

func wordings(set *phrase.Set, all []phrase.Wording) (entries []entry) {
	fields := listing.Wordings(set)
	weight := fields.Named("weight")
	for _, wording := range all {
		texts := set.Texts(wording.Phrases)
		entries = append(entries, listedBy(entry{
			corpus: set.Index.Corpus, paragraphs: wording.Paragraphs, text: strings.Join(texts, " … "),
			noun: "variant", marked: texts, tag: weight.Text(wording), tagStyle: kit.Muted,
		}, fields, wording))
	}
	return entries
}
