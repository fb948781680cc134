package corpus

import "hash/maphash"

// Keys has what identifies each earlier and each new draft, such as a ticket's number, or "" for
// one that has no key. The zero Keys gives none a key.
type Keys struct{ Earlier, Now []string }

// Recognise gives the paragraphs of a source's new drafts the IDs that the same paragraphs have in
// its earlier ones. A paragraph with a key never passes its ID to another key. Among other paragraphs
// with the same text it goes first by their neighbours and fields, then by their document, so that a
// decision stays with the very copy that it was made on.
// It returns the IDs by draft and position, with NoID for a paragraph that is new.
func Recognise(earlier, drafts []Draft, keys Keys) [][]ID {
	total := 0
	for _, draft := range drafts {
		total += len(draft.Texts)
	}
	ids, all := make([][]ID, len(drafts)), make([]ID, total)
	for i := range all {
		all[i] = NoID
	}
	for doc, draft := range drafts {
		ids[doc], all = all[:len(draft.Texts):len(draft.Texts)], all[len(draft.Texts):]
	}
	if len(earlier) == 0 {
		return ids
	}
	seed := maphash.MakeSeed()
	old, now := settings(earlier, keys.Earlier, seed), settings(drafts, keys.Now, seed)
	pair := func(was, is setting) bool {
		same := earlier[was.doc].Texts[was.at] == drafts[is.doc].Texts[is.at] // hashes may collide
		if same {
			ids[is.doc][is.at] = earlier[was.doc].IDs[was.at]
		}
		return same
	}
	for _, reduce := range []func(clues) clues{
		func(c clues) clues { return c },
		func(c clues) clues { c.name = 0; return c },
		func(c clues) clues { c.name, c.after = 0, 0; return c },
		func(c clues) clues { c.name, c.before = 0, 0; return c },
		func(c clues) clues { return clues{text: c.text, key: c.key, own: c.own, name: c.name} },
		func(c clues) clues { return clues{text: c.text, key: c.key, name: c.name} },
		func(c clues) clues { return clues{text: c.text, key: c.key} },
	} {
		old, now = pairEqual(old, now, seed, reduce, pair)
	}
	// A row that had no key may have been given one.
	for i := range now {
		now[i].key = 0
	}
	pairEqual(old, now, seed, func(c clues) clues { return clues{text: c.text, key: c.key} }, pair)
	return ids
}

// clues are hashes of a paragraph and of what tells it from its copies.
type clues struct {
	text, key, before, after, name uint64
	fields, own                    uint64 // its document's fields, and its own
}

type setting struct {
	clues
	doc, at int32
}

func settings(drafts []Draft, keys []string, seed maphash.Seed) []setting {
	all := make([]setting, 0, len(drafts))
	for doc, draft := range drafts {
		shared := clues{name: maphash.String(seed, draft.Name), fields: hashFields(seed, draft.Fields)}
		if keys != nil && keys[doc] != "" {
			shared.key = maphash.String(seed, keys[doc])
		}
		for i, text := range draft.Texts {
			s := setting{shared, int32(doc), int32(i)}
			s.text, s.own = maphash.String(seed, text), hashFields(seed, draft.FieldsOf(i))
			if i > 0 {
				previous := &all[len(all)-1]
				s.before, previous.after = previous.text, s.text
			}
			all = append(all, s)
		}
	}
	return all
}

// pairEqual pairs, in order, the settings whose reduced clues are equal, and returns those left over.
func pairEqual(
	old, now []setting, seed maphash.Seed, reduce func(clues) clues, pair func(was, is setting) bool,
) (oldLeft, nowLeft []setting) {
	if len(old) == 0 || len(now) == 0 {
		return old, now
	}
	// Queues of old settings, linked by their numbers from 1.
	const paired = -1
	first, next := make(map[uint64]int32, len(old)), make([]int32, len(old))
	for i := len(old) - 1; i >= 0; i-- {
		hash := maphash.Comparable(seed, reduce(old[i].clues))
		next[i], first[hash] = first[hash], int32(i+1)
	}
	oldLeft, nowLeft = old[:0], now[:0]
	for _, s := range now {
		hash := maphash.Comparable(seed, reduce(s.clues))
		if at := first[hash] - 1; at >= 0 && pair(old[at], s) {
			first[hash], next[at] = next[at], paired
		} else {
			nowLeft = append(nowLeft, s)
		}
	}
	for i, s := range old {
		if next[i] != paired {
			oldLeft = append(oldLeft, s)
		}
	}
	return oldLeft, nowLeft
}

func hashFields(seed maphash.Seed, fields []Field) (hash uint64) {
	for _, field := range fields {
		hash += maphash.Comparable(seed, field) // in any order, as columns may be rearranged
	}
	return hash
}

// KeyColumn finds the field that identifies the rows in two readings of a table, or returns "".
// Every row has its own value of it, and rows that can be told by their text alone have kept their
// values, which rules out a running number.
func KeyColumn(earlier, drafts []Draft) string {
	const leastKept = 0.9 // leaves room for a few rows that were entered again under a new key
	if len(earlier) < 2 || len(drafts) < 2 {
		return ""
	}
	var pairs [][2]int
	for _, field := range earlier[0].Fields {
		if !identifies(field.Name, earlier) || !identifies(field.Name, drafts) {
			continue
		}
		if pairs == nil {
			pairs = pairByOpening(earlier, drafts)
		}
		kept := 0
		for _, pair := range pairs {
			if valueOf(earlier[pair[0]].Fields, field.Name) == valueOf(drafts[pair[1]].Fields, field.Name) {
				kept++
			}
		}
		if kept > 0 && float64(kept) >= leastKept*float64(len(pairs)) {
			return field.Name
		}
	}
	return ""
}

func identifies(name string, drafts []Draft) bool {
	seen := map[string]bool{"": true}
	for _, draft := range drafts {
		value := valueOf(draft.Fields, name)
		if seen[value] {
			return false
		}
		seen[value] = true
	}
	return true
}

// pairByOpening lists the earlier and new drafts whose first paragraph no other draft starts with.
func pairByOpening(earlier, drafts []Draft) [][2]int {
	const several = -1
	only := func(drafts []Draft) map[string]int {
		docs := make(map[string]int, len(drafts))
		for doc, draft := range drafts {
			if len(draft.Texts) == 0 {
				continue
			}
			if _, seen := docs[draft.Texts[0]]; seen {
				doc = several
			}
			docs[draft.Texts[0]] = doc
		}
		return docs
	}
	pairs, now := [][2]int{}, only(drafts)
	for text, was := range only(earlier) {
		if is, found := now[text]; found && is != several && was != several {
			pairs = append(pairs, [2]int{was, is})
		}
	}
	return pairs
}
