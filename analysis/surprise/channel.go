package surprise

import "math"

// kindShares is how errors are first taken to be divided, before the corpus says otherwise: Damerau's
// four slips of typing, and less for what only scanners do.
var kindShares = [slipKinds]float64{
	replaced: 0.3, dropped: 0.25, added: 0.1, doubled: 0.05, swapped: 0.15,
	broken: 0.05, merged: 0.03, joined: 0.05, parted: 0.02,
}

// lookAlikes are the pairs of letters that look like one in print. There are too many possible pairs
// for the first sighting of one of these to be believed without knowing it.
var lookAlikes = map[[2]rune][2]rune{
	{'r', 'n'}: {'m'}, {'i', 'n'}: {'m'}, {'c', 'l'}: {'d'}, {'v', 'v'}: {'w'}, {'l', 'i'}: {'h'}, {'i', 'i'}: {'u'},
}

const (
	firstErrorRate = 1.0 / 5000 // of words
	rounds         = 6
	// letterChoices is about how many letters could stand for another.
	letterChoices = 25
	// trustInKind is the number of sightings that a slip's kind counts for.
	trustInKind = 0.5
	// habit is the chance that a slip in a common word is made again.
	habit = 0.02
)

// channel is how often the corpus makes each slip.
type channel struct {
	places map[[2]rune]float64 // how often the running text has each letter and pair; the zero key is all letters
	words  float64
	byKind [slipKinds]float64 // slips believed made
	bySlip map[slip]float64
}

// weighSlips gives each suspect its odds, by expectation maximisation: what is believed of the other
// suspects says how often each slip is made, and that says what to believe. So a scanner's habit of
// reading e as c is learnt from the plain cases, and then catches the doubtful ones.
func (p *proofreader) weighSlips() {
	c := channel{places: map[[2]rune]float64{}}
	for id, letters := range p.letters {
		uses := float64(p.counts[id])
		c.words += uses
		c.places[[2]rune{}] += uses * float64(len(letters))
		for at, r := range letters {
			c.places[[2]rune{r}] += uses
			if at > 0 {
				c.places[[2]rune{letters[at-1], r}] += uses
			}
		}
	}
	for kind, share := range kindShares {
		c.byKind[kind] = share * firstErrorRate * c.words
	}
	for range rounds {
		next := channel{places: c.places, words: c.words, bySlip: map[slip]float64{}}
		for kind, share := range kindShares {
			next.byKind[kind] = share * (1 + firstErrorRate*c.words/4)
		}
		for i := range p.suspects {
			s := &p.suspects[i]
			uses := float64(p.counts[s.id])
			c.weigh(s, uses)
			for _, source := range s.sources {
				next.byKind[source.slip.kind] += source.share
				next.bySlip[source.slip] += source.share * math.Sqrt(uses)
			}
		}
		c = next
	}
}

func (c *channel) weigh(s *suspect, uses float64) {
	wrong := s.garbled
	for i := range s.sources {
		source := &s.sources[i]
		expected := source.chances * c.rate(source.slip, source.share*math.Sqrt(uses))
		once := expected / (1 + expected)
		// Whoever made a slip may make it again, more often than chance would.
		again := max(once, habit*source.chances/(source.chances+100))
		source.share = source.suits * once * math.Pow(again, uses-1) * (1 - again)
		wrong += source.share
	}
	s.odds = wrong / s.real
	for i := range s.sources {
		s.sources[i].share /= wrong + s.real
	}
}

// rate is the chance of a slip at a place that allows it: the mean of a gamma prior from its kind,
// updated by the times that it was seen in other words.
func (c *channel) rate(s slip, own float64) float64 {
	usual := c.byKind[s.kind] / c.places[[2]rune{}]
	switch {
	case s.kind == joined:
		return c.byKind[joined] / c.words
	case s.kind == parted:
		return usual
	case lookAlikes[s.meant] == s.became && s.kind == merged, lookAlikes[s.became] == s.meant && s.kind == broken:
	case s.kind == replaced || s.kind == added || s.kind == merged:
		usual /= letterChoices
	case s.kind == broken:
		usual /= letterChoices * letterChoices
	}
	weight := trustInKind
	if s.kind == broken || s.kind == merged {
		weight /= letterChoices // a scanner makes a few of these often, and most never
	}
	return (max(0, c.bySlip[s]-own) + weight) / (c.places[s.meant] + weight/usual)
}
