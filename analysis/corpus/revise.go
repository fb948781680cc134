package corpus

import "hash/maphash"

// Recognise gives the paragraphs of a source's new drafts the IDs that the same paragraphs have in
// its earlier ones. Among paragraphs with the same text it goes first by their neighbours and fields,
// then by their document, so that a decision stays with the very copy that it was made on.
// It returns the IDs by draft and position, with NoID for a paragraph that is new.
func Recognise(earlier, drafts []Draft) [][]ID {
	ids := make([][]ID, len(drafts))
	for doc, draft := range drafts {
		ids[doc] = make([]ID, len(draft.Texts))
		for i := range ids[doc] {
			ids[doc][i] = NoID
		}
	}
	if len(earlier) == 0 {
		return ids
	}
	seed := maphash.MakeSeed()
	taken := map[ID]bool{}
	for _, clue := range []func(setting) setting{
		func(s setting) setting { return s },
		func(s setting) setting { s.name = ""; return s },
		func(s setting) setting { s.name, s.after = "", ""; return s },
		func(s setting) setting { s.name, s.before = "", ""; return s },
		func(s setting) setting { return setting{text: s.text, name: s.name, own: s.own} },
		func(s setting) setting { return setting{text: s.text, name: s.name} },
		func(s setting) setting { return setting{text: s.text} },
	} {
		free := map[setting][]ID{}
		eachSetting(earlier, seed, func(doc, i int, s setting) {
			if id := earlier[doc].IDs[i]; !taken[id] {
				free[clue(s)] = append(free[clue(s)], id)
			}
		})
		eachSetting(drafts, seed, func(doc, i int, s setting) {
			if ids[doc][i] != NoID {
				return
			}
			if queue := free[clue(s)]; len(queue) > 0 {
				ids[doc][i], taken[queue[0]], free[clue(s)] = queue[0], true, queue[1:]
			}
		})
	}
	return ids
}

// setting is a paragraph with what tells it from its copies.
type setting struct {
	text, before, after, name string
	fields, own               uint64 // hashes of its document's fields, and of its own
}

func eachSetting(drafts []Draft, seed maphash.Seed, visit func(doc, i int, s setting)) {
	for doc, draft := range drafts {
		fields := hashFields(seed, draft.Fields)
		for i, text := range draft.Texts {
			s := setting{text: text, name: draft.Name, fields: fields, own: hashFields(seed, draft.FieldsOf(i))}
			if i > 0 {
				s.before = draft.Texts[i-1]
			}
			if i+1 < len(draft.Texts) {
				s.after = draft.Texts[i+1]
			}
			visit(doc, i, s)
		}
	}
}

func hashFields(seed maphash.Seed, fields []Field) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, field := range fields {
		maphash.WriteComparable(&hash, field)
	}
	return hash.Sum64()
}
