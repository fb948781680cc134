package suggest

import (
	"context"
	"slices"
	"strings"
	"sync"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// needle is a rule's phrase, ready to be looked for in any letter case: as whole words, or as a
// string where it has no words or its script does not mark them.
type needle struct {
	phrase string
	words  []string
}

func newNeedle(phrase string, split corpus.Splitter) needle {
	if strings.ContainsFunc(phrase, corpus.Unspaced) {
		return needle{phrase: phrase}
	}
	return needle{phrase, foldedWords(phrase, split)}
}

func foldedWords(text string, split corpus.Splitter) []string {
	var words []string
	for _, span := range split(nil, text) {
		words = append(words, word.Fold(span.Of(text)))
	}
	return words
}

func (n needle) in(text string, words []string) bool {
	if n.words == nil {
		return strings.Contains(word.Fold(text), word.Fold(n.phrase))
	}
	for i := range len(words) - len(n.words) + 1 {
		if slices.Equal(words[i:i+len(n.words)], n.words) {
			return true
		}
	}
	return false
}

// ruleIndex remembers which paragraphs hold each phrase, so that a rule is paid for once.
type ruleIndex struct {
	index   *word.Index
	mutex   sync.Mutex
	holders map[string][]int32 // of the index's Distinct paragraphs, ascending
}

// find returns the holders of some phrases. All the new ones are found in one pass.
func (r *ruleIndex) find(ctx context.Context, phrases []string) (map[string][]int32, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found := map[string][]int32{}
	var missing []string
	for _, phrase := range phrases {
		holders, known := r.holders[phrase]
		if _, asked := found[phrase]; !known && !asked {
			missing = append(missing, phrase)
		}
		found[phrase] = holders
	}
	if missing != nil {
		holders, err := r.search(ctx, missing)
		if err != nil {
			return nil, err
		}
		for i, phrase := range missing {
			found[phrase], r.holders[phrase] = holders[i], holders[i]
		}
	}
	return found, nil
}

func (r *ruleIndex) search(ctx context.Context, phrases []string) ([][]int32, error) {
	x := r.index
	words, folded := make([][]int32, len(phrases)), make([]string, len(phrases))
	starting := make([][]int32, len(x.Vocabulary)) // by word: the phrases that begin with it
	var asStrings []int32
	for i, phrase := range phrases {
		if newNeedle(phrase, x.Split).words == nil {
			folded[i], asStrings = word.Fold(phrase), append(asStrings, int32(i))
		} else if words[i] = x.Read(phrase); !slices.Contains(words[i], word.Unknown) {
			starting[words[i][0]] = append(starting[words[i][0]], int32(i))
		}
	}
	type hit struct{ phrase, paragraph int32 }
	hits := make([][]hit, len(x.Distinct)/rowsPerBatch+1)
	err := work.Each(ctx, len(x.Distinct), rowsPerBatch, func(_, lo, hi int) {
		batch := &hits[lo/rowsPerBatch]
		for _, p := range x.Distinct[lo:hi] {
			text := x.Words(int(p))
			for at, id := range text {
				for _, i := range starting[id] {
					if slices.Equal(text[at:min(len(text), at+len(words[i]))], words[i]) {
						*batch = append(*batch, hit{i, p})
					}
				}
			}
			if asStrings != nil {
				text := word.Fold(x.Corpus.Paragraphs[p].Text)
				for _, i := range asStrings {
					if strings.Contains(text, folded[i]) {
						*batch = append(*batch, hit{i, p})
					}
				}
			}
		}
	})
	holders := make([][]int32, len(phrases))
	for _, batch := range hits {
		for _, h := range batch {
			if list := holders[h.phrase]; len(list) == 0 || list[len(list)-1] != h.paragraph {
				holders[h.phrase] = append(list, h.paragraph)
			}
		}
	}
	return holders, err
}

func obeys(rule concept.Rule, holds func(phrase string) bool) bool {
	return len(rule.With) > 0 && !slices.ContainsFunc(rule.Without, holds) &&
		!slices.ContainsFunc(rule.With, func(phrase string) bool { return !holds(phrase) })
}

// catches lists, for each distinct paragraph that a rule catches, the classes whose rules do.
func (m *model) catches(ctx context.Context) (map[int32][]int32, error) {
	var phrases []string
	for _, c := range m.classes {
		for _, rule := range m.tree.Concept(c.id).Rules {
			phrases = append(append(phrases, rule.With...), rule.Without...)
		}
	}
	holders, err := m.rules.find(ctx, phrases)
	caught := map[int32][]int32{}
	for k, c := range m.classes {
		for _, rule := range m.tree.Concept(c.id).Rules {
			for _, first := range rule.With[:min(1, len(rule.With))] {
				for _, p := range holders[first] {
					if obeys(rule, func(phrase string) bool { _, ok := slices.BinarySearch(holders[phrase], p); return ok }) {
						caught[p] = append(caught[p], int32(k))
					}
				}
			}
		}
	}
	return caught, err
}

// catchesText lists the classes whose rules catch a new text.
func (m *model) catchesText(text string) []int32 {
	split := m.space.Index.Split
	words := sync.OnceValue(func() []string { return foldedWords(text, split) })
	var caught []int32
	for k, c := range m.classes {
		if slices.ContainsFunc(m.tree.Concept(c.id).Rules, func(rule concept.Rule) bool {
			return obeys(rule, func(phrase string) bool { return newNeedle(phrase, split).in(text, words()) })
		}) {
			caught = append(caught, int32(k))
		}
	}
	return caught
}
