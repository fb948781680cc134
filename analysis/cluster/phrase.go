package cluster

import "slices"

// phrase is a run of words that a cluster's paragraphs share.
type phrase struct {
	text  string
	words []int32
	worth []float32 // of each word, in telling the cluster from the rest of the corpus
	score float32
	share float32 // of the rows sampled, that hold it
	seen  []place // some of where it stands
}

func (p phrase) at(words []int32, at int) bool {
	return at+len(p.words) <= len(words) && slices.Equal(words[at:at+len(p.words)], p.words)
}

func (p phrase) in(words []int32) bool {
	for at, id := range words {
		if len(p.words) > 0 && id == p.words[0] && p.at(words, at) {
			return true
		}
	}
	return false
}

// overlaps reports whether either phrase is part of the other.
func (p phrase) overlaps(q phrase) bool { return p.in(q.words) || q.in(p.words) }

func (p phrase) several() bool { return len(p.words) > 1 }

// repeats reports whether a phrase adds nothing beside q. A single word may go on to a phrase.
func (p phrase) repeats(q phrase) bool { return q.several() && p.overlaps(q) }
